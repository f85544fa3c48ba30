def plan(maze):
    best = {}

    def visit(route, cost):
        if cost < best.get(route[-1], (float("inf"),))[0]:
            best[route[-1]] = cost, route
            for cell, step in maze.neighbours(route[-1]):
                visit([*route, cell], cost + step)

    visit([maze.start], 0)
    return min((best[goal] for goal in maze.goals if goal in best), default=(0, None))[1]
