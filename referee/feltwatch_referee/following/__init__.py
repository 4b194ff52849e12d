"""Works out from sightings what happened in a hand. Lengths are card widths on the table, and times are seconds.

"Backs" are face-down cards, and "faces" are face-up ones. The "puck" is the disc that marks the button. The "sweep" is
the clearing of the table after a hand. A `log` is all the sightings of one hand. Costs are explained in `costs.py`.
"""
