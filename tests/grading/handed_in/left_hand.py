def choose(place, ways):
    return max(ways, key=lambda way: (not way.is_back, way.turn))
