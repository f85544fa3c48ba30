def choose(place, ways):
    back = next((way for way in ways if way.is_back), None)
    if back and back.times == 1 and any(way.times for way in ways if way is not back):
        return back
    return min((way for way in ways if way.times < 2), key=lambda way: way.times, default=None)
