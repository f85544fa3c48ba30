import pytest
from builtin_interfaces.msg import Time
from geometry_msgs.msg import Twist

from mazebot.robot.signals import STOP, Command
from mazebot_ros import messages, topics

SOLVERS, PLAYERS = Command(0.1, 0.0), Command(0.0, 1.0)


class Bench:
    def __init__(self, graph):
        self.wheels, self.drivers = [], graph.listen(topics.DRIVER)
        graph.node.create_subscription(
            Twist, "cmd_vel", lambda twist: self.wheels.append(messages.from_twist(twist)), 10
        )
        self._auto = topics.CMD_AUTO.publisher(graph.node)
        self._player = topics.CMD_PLAYER.publisher(graph.node)
        # Simulated time never advances here, and the guard must time out all the same.
        graph.start("maze_guard", use_sim_time=True)

    def solver_speaks(self):
        self._auto.publish(messages.to_twist_stamped(SOLVERS, Time()))

    def both_speak(self):
        self.solver_speaks()
        self._player.publish(messages.to_twist_stamped(PLAYERS, Time()))

    def gets(self, command):
        return lambda: self.wheels[-1:] == [command]


@pytest.fixture
def bench(graph):
    bench = Bench(graph)
    graph.wait_for(bench.gets(SOLVERS), bench.solver_speaks)
    return bench


def test_a_silent_solver_means_stop(graph, bench):
    graph.wait_for(bench.gets(STOP))
    graph.spin(0.3)
    assert bench.wheels[-2:] == [STOP, STOP]


def test_a_player_keeps_the_wheel_even_in_silence_until_it_is_released(graph, bench):
    graph.wait_for(bench.gets(PLAYERS), bench.both_speak)
    bench.wheels.clear()
    graph.wait_for(bench.gets(STOP), bench.solver_speaks)
    graph.spin(0.7, bench.solver_speaks)
    assert SOLVERS not in bench.wheels
    assert bench.drivers[-1].data == "player"
    graph.call(topics.RELEASE)
    graph.wait_for(bench.gets(SOLVERS), bench.solver_speaks)
    graph.wait_for(lambda: bench.drivers[-1].data == "solver")
