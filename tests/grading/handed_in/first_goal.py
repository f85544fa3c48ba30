import heapq

WEIGHT = 1


def plan(maze):
    def estimate(cell):
        return WEIGHT * min(abs(cell[0] - x) + abs(cell[1] - y) for x, y in maze.goals or [cell])

    queue = [(0, 0, [maze.start])]
    settled = set()
    while queue:
        _, cost, route = heapq.heappop(queue)
        if route[-1] in maze.goals[:1]:
            return route
        if route[-1] not in settled:
            settled.add(route[-1])
            for cell, step in maze.neighbours(route[-1]):
                heapq.heappush(queue, (cost + step + estimate(cell), cost + step, [*route, cell]))
    return None
