def choose(place, ways):
    return min((way for way in ways if not way.is_back), key=lambda way: way.times)
