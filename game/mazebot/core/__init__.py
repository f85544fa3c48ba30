"""What every part uses: geometry, outcomes, the finish, errors and seeded random numbers."""
