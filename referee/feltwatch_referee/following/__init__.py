"""Works out from sightings what happened in a hand. Lengths are card widths on the table, and times are seconds."""
