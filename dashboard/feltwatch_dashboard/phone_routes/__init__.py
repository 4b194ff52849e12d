"""All that a paired phone can reach, on its own port. It shares no route with the dashboard."""
