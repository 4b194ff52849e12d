"""What settles a dispute: pictures, videos, a hand's replay, reports and saved cases."""
