"""Prints the size of a maximum matching of the blackboard graph up to N, and igraph's seconds to find it."""

import sys
import time

import igraph
import numpy


def main() -> None:
    n = int(sys.argv[1])
    is_prime = numpy.ones(n + 1, dtype=bool)
    is_prime[:2] = False
    for number in range(2, int(n**0.5) + 1):
        if is_prime[number]:
            is_prime[number * number :: number] = False
    # The two sides are the numbers with an even and with an odd count of prime factors.
    odd = numpy.zeros(n + 1, dtype=bool)
    edges = []
    for prime in numpy.flatnonzero(is_prime).tolist():
        smaller = numpy.arange(1, n // prime + 1)
        edges.append(numpy.column_stack((smaller, smaller * prime)))
        power = prime
        while power <= n:
            odd[power::power] ^= True
            power *= prime
    graph = igraph.Graph(n=n + 1, edges=numpy.concatenate(edges))
    sides = odd.tolist()
    start = time.perf_counter()
    matching = graph.maximum_bipartite_matching(sides)
    seconds = time.perf_counter() - start
    print(len(matching), seconds)


if __name__ == "__main__":
    main()
