"""Many runs, on all cores, and what came of them."""
