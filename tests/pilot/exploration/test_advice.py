from mazebot.pilot.exploration.advice import with_credit
from mazebot.robot.mission import AGAINST_A_WALL, LEFT_THE_OUTLINE


def test_only_a_solved_run_that_needed_a_recovery_says_so():
    assert with_credit(LEFT_THE_OUTLINE, 0) == LEFT_THE_OUTLINE
    assert with_credit(AGAINST_A_WALL, 2) == AGAINST_A_WALL
    assert with_credit(LEFT_THE_OUTLINE, 2).reason.endswith(
        "2 recoveries and not by the rule alone"
    )
