"""Looks for a closed knight's tour of a square board with CP-SAT; prints the status and the solving time."""

import sys
import time

from ortools.sat.python import cp_model

side = int(sys.argv[1])
leaps = [(down, right) for down in range(-2, 3) for right in range(-2, 3) if abs(down * right) == 2]
model = cp_model.CpModel()
model.add_circuit(
    [
        (row * side + column, (row + down) * side + column + right, model.new_bool_var(""))
        for row in range(side)
        for column in range(side)
        for down, right in leaps
        if 0 <= row + down < side and 0 <= column + right < side
    ]
)
solver = cp_model.CpSolver()
solver.parameters.num_workers = 8
solver.parameters.max_time_in_seconds = 15
start = time.perf_counter()
status = solver.solve(model)
print(solver.status_name(status), time.perf_counter() - start)
