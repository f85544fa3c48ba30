turned = 0
is_following = False


def may_let_go():
    return turned == 0


def choose(place, ways):
    global turned, is_following
    is_following = is_following and not may_let_go()
    if is_following:
        way = ways[0]
    else:
        way = min(ways, key=lambda way: way.turn % 360)  # straight on, or else to the left
        is_following = way.turn != 0
    turned += way.turn if is_following and turned else way.turn % 360
    return way
