"""The scene of a simulated world, before its robot moves."""

from mazebot.sim.world import World
from mazebot.view.sources.scene import Scene


def scene_of(world: World, algorithm: str) -> Scene:
    return Scene(
        world.robot,
        algorithm,
        walls=world.walls,
        room=world.room,
        start=world.start,
        finish=world.finish,
        goal_radius=world.mission.goal_radius,
        pose=world.start,
    )
