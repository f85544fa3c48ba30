"""A depth-first search, which returns the first route that it finds."""


def plan(maze):
    routes = [[maze.start]]
    seen = {maze.start}
    while routes:
        route = routes.pop()
        if route[-1] in maze.goals:
            return route
        onward = [cell for cell, _ in maze.neighbours(route[-1]) if cell not in seen]
        seen.update(onward)
        routes += [[*route, cell] for cell in onward]
    return None
