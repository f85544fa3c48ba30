def choose(place, ways):
    return next((way for way in ways if way.to is None), ways[-1])
