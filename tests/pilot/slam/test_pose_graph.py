import numpy as np
import pytest

from mazebot.pilot.slam.pose_graph import Loop, PoseGraph
from mazebot.pilot.slam.position_doubt import SAMPLES, Noise

STIFF = 1e8 * np.eye(3)


def after_drive(slides):
    """A graph along the x axis, a metre to each step, whose x is in doubt by so much more."""
    noise = Noise()
    errors = np.zeros((3, SAMPLES))
    graph = PoseGraph(0j, errors)
    for step, slide in enumerate(slides, 1):
        errors = errors + noise(np.array([slide, 0, 0]))
        graph.visit(complex(step), errors)
    return graph, errors


def tied_to_start(graph, errors, x, shift):
    pulls = STIFF @ np.column_stack([[shift, 0, 0], -errors])
    return graph.close_loop(complex(x), errors, Loop(0, STIFF, pulls))


def test_a_closed_loop_bends_the_way_where_it_was_in_doubt():
    graph, errors = after_drive([0.001, 0.001, 0.1, 0.001, 0.001])
    correction = tied_to_start(graph, errors, 5, shift=0.2)
    nodes = np.arange(6.0) + 0j
    assert correction.moved(nodes) - nodes == pytest.approx([0, 0, 0, 0.2, 0.2, 0.2], abs=0.002)
    assert correction.at_robot == pytest.approx((0.2, 0, 0), abs=0.002)


def test_it_is_then_as_sure_of_the_far_end_as_of_the_start_and_surer_of_the_middle():
    graph, errors = after_drive([0.05] * 8)
    middle = graph.drift_from(0, 4 + 0j, graph.resume_at(4 + 0j)).std()
    graph.resume_at(8 + 0j)
    tied_to_start(graph, errors, 8, shift=0.1)
    assert graph.resume_at(8.1 + 0j).std() < 0.001
    assert graph.resume_at(4 + 0j).std() == pytest.approx(middle / np.sqrt(2), rel=0.25)


@pytest.mark.parametrize(("drift", "node"), [(0.01, 1), (0.05, 4)])
def test_back_at_an_old_place_it_goes_on_from_its_node_unless_it_has_drifted(drift, node):
    graph, errors = after_drive([0.001] * 3)
    graph.visit(1.2 + 0j, errors + Noise()(np.array([drift, 0, 0])))
    assert graph.current == node
