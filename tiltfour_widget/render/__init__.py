"""What is shown: pictures, boards as the front end draws them, replays and pages."""
