// A plain recursion on Gallai's theorem. For each n up to LAST, prints n and the number of impossible
// sequences of K positive counts. Usage: gallai_survey K LAST
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <functional>
#include <map>
#include <set>
#include <utility>
#include <vector>

using Numbers = std::vector<int>;

struct Split {
    Numbers parts;
    int between;
    std::set<int> shares;  // the edges that one of the two colours can take
};

static std::map<int, std::vector<Split>> splits_by_size;
static std::map<std::pair<Numbers, Numbers>, bool> known;

// Calls `visit` on each way to add `length` parts (any number, if negative) of at most `most` that sum to `sum`.
static void partitions(Numbers &parts, int sum, int most, int length, const std::function<void()> &visit) {
    if (sum == 0 && length <= 0) return visit();
    for (int part = std::min(sum, most); part >= 1 && (length < 0 || part * length >= sum); part--) {
        parts.push_back(part);
        partitions(parts, sum - part, part, length - 1, visit);
        parts.pop_back();
    }
}

static const std::vector<Split> &splits(int size) {
    auto &all = splits_by_size[size];
    if (!all.empty()) return all;
    Numbers parts;
    partitions(parts, size, size - 1, -1, [&] {
        Split split{parts, 0, {0}};
        for (size_t i = 0; i < parts.size(); i++)
            for (size_t j = 0; j < i; j++) {
                split.between += parts[i] * parts[j];
                for (int share : std::set<int>(split.shares)) split.shares.insert(share + parts[i] * parts[j]);
            }
        all.push_back(split);
    });
    return all;
}

static void tidy(Numbers &numbers, int least) {
    std::sort(numbers.rbegin(), numbers.rend());
    while (!numbers.empty() && numbers.back() < least) numbers.pop_back();
}

static bool possible(Numbers blocks, Numbers counts) {
    tidy(blocks, 2);
    tidy(counts, 1);
    if (blocks.empty()) return true;
    auto [entry, is_new] = known.try_emplace({blocks, counts}, false);
    if (!is_new) return entry->second;
    for (const Split &split : splits(blocks[0])) {
        Numbers next(blocks.begin() + 1, blocks.end());
        next.insert(next.end(), split.parts.begin(), split.parts.end());
        for (size_t a = 0; a < counts.size(); a++)
            for (int share : split.shares) {
                if (2 * share > split.between) break;
                if (counts[a] < split.between - share) continue;
                for (size_t b = 0; b < (share == 0 ? 1 : counts.size()); b++) {
                    if (share > 0 && (b == a || counts[b] < share)) continue;
                    Numbers left = counts;
                    left[a] -= split.between - share;
                    left[b] -= share;
                    if (possible(next, left)) return entry->second = true;
                }
            }
    }
    return false;
}

int main(int argc, char **argv) {
    if (argc != 3) return 2;
    const int colours = std::atoi(argv[1]), last = std::atoi(argv[2]);
    for (int n = 2; n <= last; n++) {
        Numbers counts;
        int impossible = 0, edges = n * (n - 1) / 2;
        partitions(counts, edges, edges, colours, [&] { impossible += !possible({n}, counts); });
        std::printf("%d %d\n", n, impossible);
    }
}
