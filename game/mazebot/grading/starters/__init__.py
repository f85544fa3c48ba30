"""The texts of the starter files. They run, and leave the work to the student."""
