"""Every number that a story is judged by.

A cost says how surprising something is: each point makes it about e times less likely. Lengths are card widths, and
times are seconds. Nothing here is a timer. A card that lies in sight costs more and more to leave unexplained, so it is
given a role once that is the cheaper, and the odder the role, the longer that takes.
"""

MARGIN = 3.0  # by which the best story must beat any with another winner, which is about twenty to one
OVERRULED = 20.0  # for going against the dealer, which no sighting can outweigh

# Leaving a face-up card unexplained.
STRAY_A_SECOND = (
    1.6  # so that a plain board card is taken after a quarter of a second, as soon as it has been read twice
)
STRAY = 4.0  # the most for one card; a stray that lies for a minute is no odder than one that lies for three seconds
STRAY_DOUBT = 0.5  # the share of that for a card that cannot be read, which may be print on a chip
STRAY_HAND = 3.0  # more for just a hand's worth that came together, beside a whole board
STRAY_ON_MUCK = 2.5  # the most for a card on the muck, where flashed cards go
STRAY_IN_HEAP = 1.0  # the most for a card that lands across others, as in a wash
STRAY_AFTERWARDS = 0.4  # the most for one from before the deal, or from after the board was broken up

# The board.
BOARD_CARD = 0.39  # for each card
UNREAD = 0.9  # in its place for a card that cannot be read
HALF_SEEN = 0.5  # more for one that shows only one end
CROWDED = 2.5  # for each other card that came down on the row with it, as in a wash
ASKEW = 4.0  # for each radian that neighbours differ by, beyond a tidy dealer's
MOST_ASKEW = 2.5  # a card thrown down sideways is still a street
OUT_OF_LINE = 3.0  # for each card width that a card lies above or below its neighbour, likewise
OVERLAPPED = 0.85  # for neighbours that overlap, as a hand's cards do
GAP = 3.0  # for each card width of extra room between neighbours
OFF_MIDDLE = 3.0  # for each card, as the row lies nearer a seat than the middle
ON_MUCK = 1.5  # for a card in play that lies on backs; some dealers do lay it on the burn
IN_HEAP = 1.5  # for a board card, or a hand's, that landed across others
CAME_FROM_ELSEWHERE = 3.0  # for a board card that first lay far from its place, as a hand drawn in did
OUT_OF_TURN = 1.5  # for a street that was seen before an earlier one
ALL_AT_ONCE = 1.0  # for a turn that came with the flop
BOTH_ENDS = 1.0  # for a turn and a river at opposite ends
INTO_THE_SWEEP = 4.0  # for a board card that came after the rest were last seen together
WENT_EARLY = 1.0  # for a board card that went while the rest stayed, as in tidying
WAS_REPLACED = 5.0  # the same, if a street came after it
FIRST_CARD = 1.0  # more for a card that is turned alone before the flop, which may be a burn that was flashed
ANOTHER_BOARD = 2.5  # for one that the dealer has not announced
RABBIT = 1.0  # for each street dealt after the hand was won
RABBIT_IN_PLAY = 1.0  # more while the winner's cards still lie in front of them

# Whose cards they are.
FARTHER = 4.0  # for each factor of e by which this seat is farther off than the nearest
MOST_FARTHER = 5.0  # a hand can be thrown anywhere
AT_A_RIVAL = 2.0  # more if it lands just where another was dealt, which people take care not to do
KEPT_BACKS = 5.0  # for a whole hand from a seat whose backs lie there still
KEPT_SOME = 0.5  # the same for part of a hand, in front of the seat
KEPT_FAR = 2.5  # and anywhere else, or in a game whose cuts may stay there
LONG_GONE = 1.0  # for cards from a seat whose backs went well before; they were held meanwhile
NOT_DEALT = 4.0  # for cards from a seat that was dealt none, when others were
SCATTERED = 1.2  # for each card width between one hand's cards, beyond touching
IN_THE_MIDDLE = 1.2  # for each card of a hand that lands where the board goes
ONE_BY_ONE = 0.5  # for each time that cards join a hand later, as in a slow roll
ON_THE_BOARD = 6.0  # for a hand that lands on the board, as in a sweep

# What a seat's face-up cards were.
TABLED = 0.6  # for a whole hand
PART_SHOWN = 1.2  # more for part of one
PART_FAR = 1.5  # more if it lies far from its seat
PART_MUCKED = 2.0  # more if the rest lay face down, and all went before the sweep
TOO_SOON = 4.0  # more for part of a hand before any showdown
UNREAD_IN_HAND = 2.0  # for each card that cannot be read, which is no less than it costs as a stray
PARTED = 3.0  # for a card that has left a hand with none in its place
EXTRA_CARD = 2.0  # for each card too many
SET_ASIDE = 0.5  # for a cut card shown afterwards, a second reading of one card, or a card offered and not taken
SWAP = 0.5  # where the house allows one
ODD_SWAP = 2.0  # where it does not
WITHDRAWN = 7.0  # for a hand that left the table while there were cards to come
TURNED_DOWN = 1.5  # for one that went on the river before any rival showed
EXPOSED = 2.0  # for a hand left face up while one rival played a street face down
EXPOSED_TO_MANY = 7.0  # while several did, which is how a fold that is shown looks
FIRST_TO_SHOW = 4.0  # for the only hand up on the river, at first; it must lie a second or so to be no peek
FADES_IN = 2.5  # seconds over which that falls to nothing
ALONE_TOO_SOON = 12.0  # for the only hand up before the river, which is never put in front of viewers
WAITING = 2.0  # for each hand up before the river while another is live and face down
GLIMPSE = 0.3  # for each card that was only peeked at, flashed or shown in folding
GLIMPSE_A_SECOND = 0.9  # more as it lies there, before the river
GLIMPSE_A_SECOND_AT_SHOWDOWN = 2.4  # and from then on
GLIMPSE_BESIDE_RIVAL = 3.0  # more for a whole hand that was up at a showdown along with another
GLIMPSE_GONE = 3.5  # the most, once it has gone before a showdown
GLIMPSE_LYING = 6.0  # the most while it lies in the middle of a hand
GLIMPSE_AT_SHOWDOWN = 10.0  # the most once it has lain through one

# Folds.
FOLD = 0.5  # for backs that go as the muck changes
SEEN_TO_TRAVEL = 2.0  # taken off if backs were seen on their way there
PLACE_HIDDEN = 1.5  # more if the seat's place was not then seen bare
THROWN_LATER = 2.5  # more if the muck changed well after the backs went, so that they were held first
MAY_BE_A_BURN = 2.4  # more if it is the last change before a street
MAY_BE_A_STREET = 1.0  # more if it came just after one, which may have touched the muck
SHARED_CHANGE = 2.0  # more if another seat's fold explains the same change
NOT_THEIR_OWN = 2.5  # more if backs lay at the seat again afterwards: the stub, or the gathered muck
FROM_ELSEWHERE = 1.6  # and more again if those cards were seen on their way, and these were not
THROW_ALONE = 0.8  # for backs seen to go all the way to a muck that looks no different afterwards
MUCK_UNSEEN = 3.0  # for backs seen to leave toward the middle, with no change seen there
UNSEEN_FOLD = 6.0  # for a fold of which nothing was seen; it is never recorded, but may be why a winner is in doubt
SWEPT_UNSHOWN = 0.2  # for a hand left face down at a showdown, and swept
HELD_A_SECOND = 1.5  # for a live hand whose place is bare
HELD = 4.0  # the most for that
COVERED = 2.0  # the most if its place is only hidden
HELD_A_STREET = 0.5  # more for each street dealt meanwhile
HELD_UP = 2.0  # the most for all that, unless it plainly seemed to fold: many hold their cards all through a hand
MUCK_UNEXPLAINED = 3.0  # less the fold's own cost, for calling a hand live that seemed to fold
UNSEEN_PLAYER = 4.5  # for a last live seat whose cards were never in sight
BARELY_SEEN_PLAYER = 2.0  # the same, if a card lay there for a moment
NEVER_SEEN_AGAIN = 4.5  # for a winner whose cards went before the end, and were neither shown nor thrown in
SHORT_BOARD = 2.0  # for each street missing from a showdown that is swept
NO_WINNER = 4.5  # for a hand that is swept with neither a showdown nor a last live seat

# The pot.
FOLDED_FOR_THE_POT = 0.7  # for a fold that was not seen, if the pot then went to another
POT_LEFT_LYING = 8.0  # for a last live seat that has not yet drawn in the pot
POT_GREW = 4.0  # for one after whose win more chips were put in
POT_FOR_NOTHING = 6.0  # for a pot that was drawn in with no winner and no showdown
MISPAID = 4.0  # the most for a pot that went to none of the hands at a showdown

# The button.
PUCK_FARTHER = 3.0  # for each factor of e by which a seat is farther from the puck than the nearest
MOST_PUCK = 3.5  # a puck is often left behind
DEALT_OUT_OF_ORDER = 1.2  # for each pair of seats whose first cards came the wrong way round
DECK_FIRST = 0.3  # for backs at the button before the first card, if they lay apart from its hand, as the deck does
BUTTON_FIRST = 1.6  # the same, if they did not
DEALT_BY_ANOTHER = 3.0  # for a button that is not the player who shuffled
BUTTON_JUMPED = 0.8  # for any seat but the one that was due

# Seats. Cards that are dealt away from a seat cost the square of the distance, over how far they usually stray.
NEW_SEAT = 7.0  # for cards at a place where nobody sat
ANOTHER_CHAIR = 2.0  # beyond which they may be those of someone else, who has sat down beside an empty chair
