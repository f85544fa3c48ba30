# The package is the whole repository, one folder up.
build:
  base-paths: [..]
test:
  base-paths: [..]
list:
  base-paths: [..]
