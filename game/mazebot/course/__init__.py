"""What a course needs: files to start from, and mazes that each catch one mistake."""
