"""What settles a dispute: pictures, the story of a hand, reports, and the check that it all still agrees."""
