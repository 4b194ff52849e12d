"""What a table's sightings say of its deal and its pot. Lengths are card widths on the table, and times are seconds."""
