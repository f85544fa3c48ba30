# make run        open the game; with ARGS="spiral --algorithm pledge", watch that run of the robot
# make gazebo     a run in Gazebo, which it installs from conda-forge
# make test       the quick tests; ARGS is passed to pytest
# make test-slow  a few whole runs for each feature: in the simulator, over ROS and in Gazebo
# make test-all   every test, also those that are too slow for CI
# make lint       ruff, mypy and the import rules
# make bench      measure the figures in docs/developer/performance.md
# make pictures   draw the manual's pictures again
# make bags       record the tests' bags again, after a deliberate change to the pilot

PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check
CONDA ?= $(shell command -v micromamba || command -v mamba || command -v conda)
GAZEBO := gz-sim-python=10.1.0 gz-transport-python gz-msgs-python gz-tools mesalib python=3.11
WINDOWS_PYTHON := 3.11
HAS_ROS := $(BIN)/python -c "import rclpy" 2>/dev/null

# The rclpy wheels set this for their own environment; inherited, it breaks them in this one.
unexport _ROS_WHEELS_BOOTSTRAP_COMPLETE

.PHONY: run gazebo test test-slow test-all lint bench pictures bags clean
.PHONY: setup setup-gazebo setup-messages setup-windows

# Only a run with nodes needs ROS.
NEEDS_ROS := $(filter ros gazebo --backend=% --node --node=%,$(ARGS))

run: $(VENV)/installed $(if $(NEEDS_ROS),$(VENV)/ros-installed)
	@$(BIN)/python -m mazebot $(if $(ARGS),run $(ARGS))

gazebo: $(VENV)/ros-installed $(VENV)/gazebo-installed
	@$(BIN)/python -m mazebot run --backend gazebo $(ARGS)

# A sourced ROS install offers pytest plugins that need packages which this environment lacks.
PYTEST := PYTEST_DISABLE_PLUGIN_AUTOLOAD=1 $(BIN)/python -m pytest -p xdist.plugin -p pytest_timeout \
	-n auto --maxprocesses 4 --dist worksteal

test: setup
	$(PYTEST) -m "not slow and not thorough" $(ARGS)

test-slow: setup
	$(PYTEST) -m "slow and not thorough" $(ARGS)

test-all: setup-gazebo setup-messages setup-windows
	$(PYTEST) $(ARGS)
	$(if $(ARGS),,bash .ci/check-ros-install --all)

lint: $(VENV)/linters
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	PYTHONPATH=game:ros2_ws/src $(BIN)/lint-imports

# A script exits with 1 if it misses a target. The rest are still measured.
BENCH := sh -c '"$$@" || test $$? = 1' - $(BIN)/python
XVFB := xvfb-run --auto-servernum --server-args="-screen 0 1920x1080x24"
CONTEST_MAZE = "$(MAZEBOT_TEST_DATA)/mazes/classic/apec2019.txt"

bench: setup-gazebo
	@test -d "$(MAZEBOT_TEST_DATA)" || { echo "Set MAZEBOT_TEST_DATA: see docs/developer/README.md." >&2; exit 2; }
	@$(INSTALL) --editable ".[bench]" >&2
	$(BENCH) benchmarks/escape_rate.py
	$(BENCH) benchmarks/second_run_rate.py
	$(BENCH) benchmarks/cards_on_robot.py
	$(BENCH) benchmarks/far_goals.py
	$(BENCH) benchmarks/barn_challenge.py "$(MAZEBOT_TEST_DATA)/barn"
	$(BENCH) benchmarks/escape_rate_in_gazebo.py
	$(BENCH) benchmarks/escape_rate_over_ros.py
	$(BENCH) benchmarks/guard_load.py
	$(XVFB) $(BENCH) benchmarks/guard_silences.py
	$(BENCH) benchmarks/run_cost.py
	$(BENCH) benchmarks/pilot_step_time.py $(CONTEST_MAZE)
	$(BENCH) benchmarks/simulator_speed.py $(CONTEST_MAZE)
	$(BENCH) benchmarks/grading_speed.py
	$(BENCH) benchmarks/replay_speed.py "$(MAZEBOT_TEST_DATA)/bags"
	$(XVFB) $(BENCH) benchmarks/start_up.py
	$(XVFB) $(BENCH) benchmarks/frame_times.py
	$(BENCH) benchmarks/photograph_reading.py
	$(BENCH) benchmarks/mesh_reading.py
	$(BENCH) benchmarks/planner_speed.py
	$(BENCH) benchmarks/generator_speed.py
	$(BENCH) benchmarks/walker_speed.py

# Each picture's name says what it shows. Some algorithms fail there, and exit with 1.
pictures: setup
	grep -o 'pictures/[a-z-]*_[a-z-]*' docs/player/algorithms.md | tr '/_' '  ' | while read -r _ algorithm maze; do \
		$(BIN)/python -m mazebot solve $$maze --algorithm $$algorithm \
			--image docs/pictures/$${algorithm}_$$maze.png || test $$? = 1 || exit; \
	done
	SDL_VIDEODRIVER=dummy $(BIN)/python -m tests.view.trailer docs/pictures
	$(BIN)/python -m mazebot run --shape crooked --seed 5 --image docs/pictures/run.gif
	$(BIN)/python -m mazebot watch g-trap --algorithm pledge --versus tremaux --image docs/pictures/watch.gif

bags: setup-gazebo
	$(BIN)/python -m tests.bags.record_again

setup: $(VENV)/tests-installed
	@$(HAS_ROS) || echo "There is no rclpy for this machine, so mazebot runs without ROS." >&2

$(VENV)/installed: setup.py
	@echo "Setting up $(VENV); this takes a minute, once." >&2
	@$(PYTHON) -m venv $(VENV)
	@$(INSTALL) --editable . >&2
	@touch $@

$(VENV)/ros-installed: $(VENV)/installed
	@$(HAS_ROS) || $(INSTALL) --editable ".[ros]" >&2 || true
	@touch $@

$(VENV)/tests-installed: $(VENV)/ros-installed
	@$(INSTALL) --editable ".[test]" >&2
	@touch $@

setup-gazebo: setup $(VENV)/gazebo-installed

# Inside the virtual environment, where mazebot looks for it first.
$(VENV)/gazebo-installed: | $(VENV)/installed
	@test -n "$(CONDA)" || { echo "Installing Gazebo needs micromamba, mamba or conda." >&2; exit 2; }
	@echo "Installing Gazebo from conda-forge; this takes a few minutes and 3 GB, once." >&2
	@rm -rf $(VENV)/gazebo
	@"$(CONDA)" create --yes --quiet --prefix "$(CURDIR)/$(VENV)/gazebo" \
		--override-channels --channel conda-forge $(GAZEBO) >&2
	@touch $@

setup-windows: setup $(VENV)/windows-installed

REQUIREMENTS := $(BIN)/python -c "from importlib.metadata import requires; \
	print(*(line for line in requires('mazebot') if 'extra ==' not in line), sep='\n')"

# Only what mazebot needs: the tests take mazebot itself from game/, and make Wine's prefix.
# One folder higher, this Python would find pyvenv.cfg, and take the virtual environment for its own.
# pip reads the requirements' markers as on this system, so it would miss tqdm's need of colorama.
$(VENV)/windows-installed: $(VENV)/installed
	@test -n "$(CONDA)" || { echo "Installing Windows's Python needs micromamba, mamba or conda." >&2; exit 2; }
	@echo "Installing Windows's Python from conda-forge; this takes a minute, once." >&2
	@rm -rf $(VENV)/windows
	@CONDA_SUBDIR=win-64 "$(CONDA)" create --yes --quiet --prefix "$(CURDIR)/$(VENV)/windows/python" \
		--override-channels --channel conda-forge python=$(WINDOWS_PYTHON) >&2
	@$(REQUIREMENTS) > $(VENV)/windows/requirements.txt
	@$(INSTALL) --target $(VENV)/windows/python/Lib/site-packages \
		--platform win_amd64 --python-version $(WINDOWS_PYTHON) --only-binary=:all: \
		--requirement $(VENV)/windows/requirements.txt colorama >&2
	@touch $@

setup-messages: $(VENV)/messages-built

$(VENV)/messages-built: $(VENV)/ros-installed $(wildcard tests/interfaces/*.py tests/interfaces/*_msgs/*/*)
	@echo "Building the message packages that the tests need; this takes a minute, once." >&2
	@$(INSTALL) --editable ".[messages]" >&2
	@$(BIN)/python tests/interfaces/build.py >&2
	@touch $@

$(VENV)/linters: $(VENV)/installed
	@$(INSTALL) --editable ".[lint]" >&2
	@touch $@

clean:
	rm -rf $(VENV) build dist *.egg-info ros2_ws/build ros2_ws/install ros2_ws/log
