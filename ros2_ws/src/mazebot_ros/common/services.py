"""The names of the nodes' services, which are all of the type `Trigger`."""

# Of the solver
START = "maze/start"
PAUSE = "maze/pause"
RESET = "maze/reset"
NEXT_RUN = "maze/next_run"
SPEED_RUN = "maze/speed_run"
FINISH_HERE = "maze/finish_here"

# Of the guard
ESTOP = "maze/estop"
RELEASE = "maze/release"

# Of a simulator
PUT_BACK = "maze/put_back"
