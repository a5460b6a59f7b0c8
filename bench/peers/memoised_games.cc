// Who wins two games, each by a plain memoised search that knows only that game.

#include <cstdint>
#include <cstdio>
#include <string>
#include <unordered_map>
#include <vector>

namespace {

constexpr int kSide = 5;
std::vector<std::uint32_t> dominoes[2];
std::unordered_map<std::uint32_t, bool> known[2];

bool WinsDomineering(std::uint32_t used, int player) {
  if (auto found = known[player].find(used); found != known[player].end()) return found->second;
  for (std::uint32_t domino : dominoes[player]) {
    if ((used & domino) == 0 && !WinsDomineering(used | domino, 1 - player)) return known[player][used] = true;
  }
  return known[player][used] = false;
}

bool Domineering() {
  for (int cell = 0; cell < kSide * kSide; ++cell) {
    if (cell % kSide + 1 < kSide) dominoes[0].push_back(3U << cell);
    if (cell / kSide + 1 < kSide) dominoes[1].push_back((1U | 1U << kSide) << cell);
  }
  return WinsDomineering(0, 0);
}

bool Subtraction() {
  constexpr int kStones = 10'000'000;
  std::vector<char> wins(kStones + 1);
  for (int stones = 0; stones <= kStones; ++stones) {
    for (int taken : {2, 5, 7, 11, 13}) {
      if (taken <= stones && !wins[stones - taken]) {
        wins[stones] = true;
        break;
      }
    }
  }
  return wins[kStones];
}

}  // namespace

int main(int count, char** arguments) {
  if (count != 2) return 2;
  const bool first_wins = std::string(arguments[1]) == "domineering" ? Domineering() : Subtraction();
  std::puts(first_wins ? "first" : "second");
}
