"""Every weight that a hypothesis is scored by.

A cost is a negative log-likelihood: each point makes a hypothesis e times less likely. Nothing here is a timer. A card
that lies in sight costs more and more to leave unexplained, so it joins the board or a hand once that is cheaper.

The figures below are only where `python -m feltwatch.fitting` starts from. The fitted values are in `costs.json`.
"""

import json
from dataclasses import dataclass
from math import log
from pathlib import Path

FITTED = Path(__file__).with_suffix(".json")
SURE = 0.99  # the probability from which a win or a fold is announced
LIKELY = 0.9  # the probability from which lesser things, such as the end of a hand, are acted on
LIKELY_COST = -log(LIKELY / (1 - LIKELY))  # an answer that costs less than this, against its opposite, is that likely
RETRACTION = log(10)  # the cost of contradicting a fold that has been announced, so that the screen does not flicker
OVERRULED = 30.0  # the cost of contradicting the dealer, which no sighting can outweigh
MARGIN = 5.0  # what costs this much more than the best is under 1% as likely, and is pruned
FACES_MARGIN = 3.0  # the same for the costs of face-up cards, before they are multiplied by `faces`


@dataclass
class Costs:
    """None is negative. A bonus is subtracted. "More" means that a cost is added to the one that heads its group."""

    faces: float = 1.6  # the factor for every cost of face-up cards, which are all those down to `deal`

    # Leaving a face-up card unexplained: on no board, and in nobody's hand.
    unexplained_per_second: float = 1.6  # so that a clear board card is taken as soon as it has been read twice
    unexplained: float = 4.0  # the most for one card, however long it lies
    unexplained_hand: float = 3.0  # more for exactly a hand's worth that came together, beside a complete board
    unexplained_on_muck: float = 2.5  # the most for a card on the muck, where flashed cards go
    unexplained_in_heap: float = 1.0  # the most for a card that lands across others, as in a wash
    unexplained_outside_hand: float = 0.4  # the most for one from before the deal, or after the board was cleared

    # The board.
    board_card: float = 0.39  # for each card
    unread_board_card: float = 0.9  # instead, for a card that cannot be read
    half_seen: float = 0.5  # more for a card of which only one end is seen
    crowded_row: float = 2.5  # for each other card that came down on the row at the same time, as in a wash
    askew: float = 4.0  # for each radian between neighbouring cards, beyond what a tidy dealer leaves
    max_askew: float = 2.5  # a card that is thrown down sideways is still a street
    out_of_line: float = 3.0  # for each card width that a card lies above or below its neighbour, likewise
    overlapped: float = 0.85  # for neighbours that overlap, as a hand's cards do
    gap: float = 3.0  # for each card width of extra room between neighbours
    off_middle: float = 3.0  # for each card, as the row lies nearer a seat than the middle
    on_muck: float = 1.5  # for a card in play that lies on backs; some dealers do put it on the burn card
    in_heap: float = 1.5  # for a card in play that landed across others
    came_from_elsewhere: float = 3.0  # for a board card that first lay far away, as a hand that is pulled in did
    out_of_order: float = 1.5  # for a street that was seen before an earlier one
    slow_flop: float = 1.0  # for a flop whose cards did not come together
    turn_with_flop: float = 1.0  # for a turn that came together with the flop
    opposite_ends: float = 1.0  # for a turn and a river at opposite ends of the row
    came_in_sweep: float = 4.0  # for a board card that came after the rest were last seen together
    left_early: float = 1.0  # for a board card that left while the rest stayed, as in tidying
    left_before_street: float = 5.0  # instead, if another street was dealt after it left
    lone_early_card: float = 1.0  # more for a card that is turned before the flop, which may be a flashed burn card
    unannounced_board: float = 2.5  # for a further board that the dealer has not announced

    # Which seat face-up cards belong to.
    farther_seat: float = 4.0  # for each factor of e by which this seat is farther off than the nearest
    max_farther_seat: float = 6.0  # a hand can be thrown anywhere
    at_another_seat: float = 2.0  # more if they land just where another hand was dealt, which people avoid
    hand_beside_backs: float = 5.0  # for a complete hand from a seat whose backs still lie there
    part_beside_backs: float = 0.5  # instead, for part of a hand in front of the seat
    part_far_from_backs: float = 2.5  # instead, for cards anywhere else
    backs_long_gone: float = 1.0  # for cards from a seat whose backs left well before, so that they were held meanwhile
    never_dealt: float = 4.0  # for cards from a seat that had no backs, if they are seldom missed there
    scattered: float = 1.2  # for each card width between one hand's cards, beyond touching
    hand_in_middle: float = 1.2  # for each card of a hand that lands where the board goes
    one_by_one: float = 0.5  # for each time that cards join a hand later, as in a slow roll
    hand_on_board: float = 6.0  # for a hand that lands on the board, as in a sweep

    # Whether a seat's face-up cards were tabled, or only flashed.
    tabled: float = 0.6  # for a tabled hand
    partial_hand: float = 1.2  # more if only part of it is seen
    partial_far: float = 1.5  # more if that part lies far from its seat
    partial_mucked: float = 2.0  # more if the rest lay face down, and all of it left before the sweep
    partial_too_soon: float = 4.0  # more for part of a hand before any showdown
    unread_hole_card: float = 2.0  # for each card that cannot be read; no less than leaving it unexplained would cost
    nothing_read: float = 2.0  # more for part of a hand of which no card can be read
    card_removed: float = 3.0  # for a card that has left a hand with none in its place
    card_left_out: float = 5.0  # for a partial hand, if a card that was clearly read lay by it and is unexplained
    extra_card: float = 2.6  # for each card too many
    set_aside: float = 0.5  # for a discard shown afterwards, a card read twice, or a swap that was offered and refused
    swap: float = 0.5  # for a swap that the house allows
    irregular_swap: float = 2.0  # for one that it does not
    withdrawn: float = 7.0  # for a hand that left the table while there were cards to come
    mucked_face_up: float = 3.0  # for one that landed on the muck then
    turned_down: float = 1.5  # for one that left on the river before any opponent showed
    exposed_to_one: float = 2.0  # for a hand left face up while one opponent played a street face down
    exposed_to_many: float = 7.0  # while several did, which is how a fold that is shown looks
    first_to_show: float = 4.0  # for the only hand up on the river, until it has been there too long for a peek
    alone_before_river: float = 12.0  # for the only hand up before the river, which viewers must never be shown
    waiting_for_others: float = 2.0  # for each hand up before the river while another is live and face down
    flash: float = 0.3  # for each card that was only peeked at, flashed or shown in folding
    flash_per_second: float = 0.9  # more as it lies there, before the showdown
    showdown_flash_per_second: float = 2.4  # and from then on
    flash_beside_opponent: float = 3.0  # more for a complete hand that was up at a showdown together with another
    max_flash_gone: float = 3.5  # the most, once it has left before a showdown
    max_showdown_flash_gone: float = 4.5  # the most if it left at a showdown, with no opponent's hand up
    max_flash: float = 6.0  # the most while it lies there before a showdown
    max_showdown_flash: float = 10.0  # the most once it has stayed through one

    # Whether piles of backs are the first round of a deal.
    deal: float = 3.0  # for there being a deal
    dealt_over_faces: float = 9.0  # more while cards lie face up
    dealt_over_backs: float = 4.0  # more while a muck, a stub or hands lie there
    dealt_over_pot: float = 5.0  # more while a pot does
    pile: float = 0.7  # for each pile that is taken for a dealt hand
    pile_brief: float = 2.5  # more if it hardly lay there
    pile_off_cloth: float = 1.0  # more if there is no cloth around it
    pile_not_new: float = 3.0  # more if it was not seen to arrive
    pile_moved: float = 1.5  # more if backs left from nearby just then
    pile_put_back: float = 1.0  # more if backs lay there a little earlier
    pile_in_middle: float = 4.0  # more if it lies in the middle of the table
    pile_inside_ring: float = 5.0  # more if it is inside the ring of the other seats
    pile_behind_seat: float = 2.0  # more if it is behind a known seat
    pile_at_no_seat: float = 1.0  # more if seats are known, and it is at none
    pile_at_seat_bonus: float = 1.0  # if it is at a known seat
    second_card_bonus: float = 1.0  # if another card followed
    further_hand_bonus: float = 2.0  # for each hand after the first
    in_rhythm_bonus: float = 1.5  # if its second card came as long after its first as a previous hand's did
    simultaneous_hands: float = 1.0  # for a hand that came at the same moment as the previous one
    long_pause: float = 6.0  # between one hand and the next
    uneven_pause: float = 3.0  # for a pause unlike those before it
    past_full_circle: float = 2.0  # for each hand once the deal has been all the way round
    one_player_twice: float = 6.0  # for a hand beside or behind another
    left_during_deal: float = 2.0  # for a hand that left before the next had come
    known_seats_skipped: float = 3.0  # if the deal reached none of the known seats
    small_table: float = 4.0  # if all its hands lie close together

    # Whether there is a new seat at some place.
    seat: float = 5.0  # for there being one
    seat_dealt_bonus: float = 7.0  # if the deal went there
    seat_second_card_bonus: float = 1.5  # if backs came there twice
    seat_in_rhythm_bonus: float = 2.0  # if they did so in rhythm with the other hands
    seat_out_of_rhythm: float = 1.5  # more if the others were in rhythm, and these were not
    seat_surplus: float = 3.0  # more if the deal was too quick for so many hands
    seat_untouched: float = 6.0  # more if its backs lay still while the others got more cards
    seat_needed_bonus: float = 3.0  # if there is a board, and two seats have yet to be found
    seat_backs_bonus: float = 2.0  # if backs lay there before the flop
    seat_backs_no_deal_bonus: float = 4.5  # as well, if no deal was seen
    seat_shuffled_bonus: float = 2.0  # if the deck was shuffled there
    seat_dealt_from_bonus: float = 2.0  # as well, if the deal then began on its left
    seat_puck_bonus: float = 2.0  # if the puck lies there
    seat_only_deals: float = 3.0  # more if the deck was shuffled there and the puck lies elsewhere
    seat_new_and_dealing: float = 3.0  # more again after the first hand, unless its cards came in rhythm with the rest
    seat_stack_bonus: float = 1.0  # if a stack of chips stands there
    seat_without_stack: float = 2.0  # more if it has no chips, and others do
    seat_bet_bonus: float = 3.0  # if bets were put down there
    seat_showed_bonus: float = 9.0  # if a complete hand came face up there
    seat_backs_moved: float = 2.5  # more if its backs came as others left
    seat_skipped: float = 1.5  # more if a deal that was clearly seen did not go there
    seat_backs_late: float = 1.5  # more if its backs came well after the deal
    seat_off_cloth: float = 1.5  # more if there is no cloth around them
    seat_inside_ring: float = 9.0  # more if it is inside the ring of the other seats
    seat_crowded: float = 4.0  # more if another seat is close by
    seat_far_out: float = 3.0  # more if it is much farther from the middle than the others
    seat_after_first_hand: float = 1.0  # more once a hand has been watched
    seat_expected_bonus: float = 3.0  # while the host has named more players than there are seats
    seat_too_many: float = 5.0  # more once there are as many seats
    unmatched_seat: float = 7.0  # for a dealt hand that is matched to none of the known seats
    max_seat_mismatch: float = 2.0  # the cost of a match beyond which a newcomer may be sitting beside an empty chair

    # Whether a seat was dealt in.
    sits_out: float = 3.0  # for a seat that was not
    sat_out_before_bonus: float = 1.5  # if it sat the last hand out too
    out_but_dealt: float = 6.0  # more if the first round was seen to reach it
    out_but_regular: float = 3.0  # more again if it has been in several hands
    out_surplus_bonus: float = 4.0  # if the deal was too quick for that hand
    out_untouched_bonus: float = 6.0  # if that hand lay still while the others got more cards
    out_but_later_card: float = 3.0  # instead of those, if only a later card was seen to reach it
    out_but_faint_backs: float = 1.0  # more if anything like backs was seen there during the deal
    out_but_shuffled: float = 3.0  # more if it has the deck, unless the puck lies elsewhere
    out_but_flashed: float = 4.0  # more if a complete hand was flashed there
    out_with_no_deal: float = 0.3  # more if no deal was seen at all
    out_only_deals_bonus: float = 5.0  # if it has the deck and not the puck, and the deal was too quick to include it
    out_crowded_bonus: float = 2.0  # if it has never tabled a hand, and another seat is close by
    out_of_rhythm_bonus: float = 2.0  # if it has never tabled a hand, and its second card was out of rhythm
    first_card_missed: float = 1.0  # for being dealt in unseen: for each factor of e by which that is rare at this seat
    no_pause_for_seat: float = 0.7  # more if the deal made no pause for it, and a bonus if it did
    missed_in_full_round: float = 2.0  # more if the deal went round with no time for another hand

    # What is seen of a seat after a hypothesis says that it left the hand.
    bet_in_front: float = 1.5  # for chips that were put down in front of it
    bet_seen_to_come: float = 1.5  # more if they were seen to come from it
    bet_from_elsewhere: float = 0.5  # instead of those, if they were seen to come from another seat
    bet_splashed: float = 1.0  # for chips that came from it straight to the middle
    blind_factor: float = 0.7  # the factor on those for chips that were put down before the deal
    max_bets: float = 7.0  # the most for all its bets
    backs_afterwards: float = 2.5  # for backs that lie at the seat
    handled_afterwards: float = 2.0  # more if they are picked up and put down
    held_afterwards: float = 2.0  # for backs that are held up behind it
    deck_afterwards: float = 0.3  # instead of those three for the dealer, who has the deck
    visible_afterwards: float = 1.5  # more for backs that lie there, if its cards have been in sight since the deal
    visible_during_fold: float = 2.0  # likewise, more than the next
    backs_during_fold: float = 4.0  # for its backs lying untouched at the moment of its fold
    deck_during_fold: float = 2.0  # instead, for the dealer

    # A hand that is live though it is out of sight.
    held_all_along: float = 0.2  # if it has been out of sight since just after the deal
    picked_up: float = 2.5  # if it lay for a long time, and then its place was seen bare
    covered: float = 1.5  # instead, if its place is only hidden
    held_at_clear_table: float = 1.5  # more if its place is bare, at a table where hands are left in sight
    seldom_held: float = 0.7  # more for each factor of e by which this seat has seldom held its cards tonight
    street_while_unseen: float = 0.3  # for each street dealt meanwhile
    bet_missed: float = 2.0  # for a street on which others were seen to bet, and it was not
    further_bet_missed: float = 1.0  # for each further one

    # Folds that were seen to land.
    fold: float = 1.5  # for backs that land being one seat's hand
    dealers_fold: float = 0.5  # more for the dealer's, who also moves the muck
    onto_muck: float = 0.3  # more if backs lay there already
    onto_fresh_muck: float = 0.7  # more if those had only just changed
    muck_dragged: float = 0.5  # more if another pile left just then
    may_be_burn: float = 2.5  # more if it was the last landing before a street
    just_before_street: float = 1.0  # instead, if another landing came between
    just_after_street: float = 1.0  # more if a street had just been dealt, which may have touched the muck
    may_be_discard: float = 3.0  # more if a discard was due
    brief_landing: float = 1.0  # more if the backs did not stay
    just_landed: float = 0.5  # more for a moment, in which the hand may yet be taken back
    landed_after_payout: float = 1.0  # more if the pot had already been paid
    landed_at_other_seat: float = 2.0  # more if they lie in front of someone else, who may have thrown them
    became_muck_bonus: float = 1.0  # against that, if more hands then landed there
    came_from_other_seat: float = 1.0  # more if the arm that brought them set out from another seat
    landed_in_front_bonus: float = 2.5  # if they lie in front of the seat
    came_from_seat_bonus: float = 2.0  # if the arm that brought them set out from the seat
    seen_in_flight_bonus: float = 2.5  # if they were seen on their way from it
    backs_left_bonus: float = 3.0  # if its own backs left just then
    dealers_left_bonus: float = 1.5  # instead, for the dealer
    left_while_hidden_bonus: float = 1.5  # instead, if they left at some time while an arm hid them
    visibly_left_bonus: float = 1.0  # as well, if they had been in sight since the deal

    # Folds that were not.
    folded_in_place: float = 4.0  # for backs at the seat itself being a hand that was given up
    pushed_forward_bonus: float = 2.0  # if they were moved toward the middle
    pulled_back: float = 2.0  # more if they were moved away from it
    not_moved: float = 1.0  # more if they lie where they were dealt
    handled_in_place: float = 0.5  # more if they have been touched since
    in_place_at_clear_table: float = 1.0  # more at a table where hands are left in sight
    false_backs: float = 3.0  # instead of those, for backs that were never touched being something else
    false_backs_but_dealt: float = 3.0  # more, in proportion to how much of the deal was seen
    only_the_deck: float = 2.0  # instead of those, for the dealer's backs being the deck
    deck_where_dealt: float = 2.0  # more if they lie just where the dealer's hand was dealt
    shown_fold: float = 0.3  # for a hand that was thrown in face up, or left lying so
    unseen_fold: float = 3.0  # for a fold of which nothing was seen to land
    unseen_backs_left_bonus: float = 0.5  # if its backs left just then
    unseen_but_visible: float = 1.5  # more if they did not, and had been in sight since the deal
    unseen_at_clear_table: float = 1.0  # more at a table where hands are left in sight
    unseen_where_few_hold: float = 0.5  # more if earlier hands have seldom been held
    unseen_despite_muck: float = 0.5  # more if other hands were seen to land
    unseen_like_deal_bonus: float = 1.0  # in proportion to how much of the deal was missed too
    recent_unseen_fold: float = 1.0  # more for a moment
    conceded_in_place: float = 0.5  # for a hand left face down at a showdown until the pot or the cards were taken

    # The pot.
    payout: float = 2.0  # for chips that were taken being the pot, paid to a player
    table_emptied_bonus: float = 7.0  # if no other chips were left
    pot_taken_bonus: float = 2.0  # if they lay in the middle
    whole_pot_bonus: float = 2.0  # as well, if all were taken from there and no more were put out
    pot_stayed: float = 3.0  # more if chips stayed in the middle
    only_gathered: float = 6.0  # more if chips came to the middle just afterwards
    bets_afterwards: float = 3.0  # more if bets were made later
    only_bets_taken: float = 2.0  # more if there is a board, and none of them lay in the middle
    street_afterwards: float = 2.5  # more if a street was dealt later
    drawn_inward: float = 1.5  # more if the arm that took them went toward the middle
    one_bet_taken: float = 1.5  # more if they were a single bet
    no_bets_before: float = 3.0  # more if hardly any chips had been put out
    lasting_pot_bonus: float = 3.0  # against that, if they were long in the middle and were seen to leave
    chips_only_hidden: float = 3.0  # more if their place has not been seen bare
    just_taken: float = 0.5  # more for a moment
    taken_with_cards: float = 1.0  # more if they left as the cards did, or later
    small_share: float = 2.0  # more for a seat that got only a little of them
    off_trail: float = 2.5  # for each factor of e by which a seat lies off the path of the arm that took them
    off_dealers_trail: float = 0.7  # instead, if that arm may have been the dealer's, pushing the pot
    on_trail_bonus: float = 2.0  # for the seat to which that arm went
    on_dealers_trail_bonus: float = 0.5  # instead, if it may have been the dealer's
    not_button_bonus: float = 1.5  # as well, if no deck was seen, and that seat is not the button
    gained_on_trail_bonus: float = 1.5  # as well, if chips came down there
    trail_to_known_seat: float = 1.0  # for a player with no known seat, if the arm went to a known one
    gained_bonus: float = 1.0  # for a seat at which chips then came down
    gained_less: float = 4.0  # more for a seat at which fewer came down than at another
    unseated_gained_less: float = 3.0  # the same for a player with no known seat
    payout_missed: float = 2.5  # for a win whose pot was not seen to be taken
    pot_not_yet_taken: float = 1.0  # more while the pot lies there
    pot_left_lying: float = 3.0  # and more again as time goes by
    pot_taken_late: float = 2.0  # for a win whose pot was taken only long afterwards
    showdown_unpaid: float = 0.5  # for a showdown that was swept with no payout seen
    paid_before_showdown: float = 4.0  # for a pot that was taken before the last hand was up
    mispaid: float = 2.0  # for a pot that went to a loser
    paid_to_unread_hand: float = 2.0  # for one that went to a hand whose faces were missed

    # How a hand ends.
    model_error: float = 4.0  # for the likeliest winner being wrong all the same, as when a phone is taken for a hand
    error_despite_deal: float = 3.0  # more, in proportion to how much of the deal was seen
    error_despite_faces: float = 4.0  # more if a hand was tabled
    error_despite_payout: float = 3.0  # more, as far as the pot was seen to go to that seat
    fold_out: float = 0.3  # for a hand in which all but one have folded
    just_won: float = 0.5  # more for a moment
    may_yet_show: float = 3.0  # more for some seconds, if a hand is up and the last fold was not clearly seen
    won_in_sweep: float = 4.0  # more if the last fold came only as the cards were being swept
    winner_seen_bonus: float = 0.7  # if the winner's backs were seen after the last fold
    winner_not_seen: float = 1.0  # more if they were not, at a table with no pot to go by
    dealer_wins: float = 0.5  # more for the dealer, whose fold is easily missed beside the deck
    button_wins: float = 0.5  # instead, if no deck was seen, for the last seat that was dealt to
    clear_folds_bonus: float = 1.5  # if every other hand was seen both to leave and to land
    shown_afterwards: float = 5.5  # more for each folded hand that was turned up once the hand was over
    rabbit_hunt: float = 1.5  # more if board cards were dealt afterwards
    rabbit_street: float = 0.7  # more for each street of those
    rabbit_after_unseen_win: float = 2.5  # more if neither the last fold nor the payout was seen before them
    paid_before_rabbit_bonus: float = 3.0  # if the pot had been taken before them
    slow_rabbit: float = 3.0  # more if they came as far apart as streets with betting do
    bet_after_win: float = 4.0  # more if bets were made afterwards
    pot_grew_after_win: float = 3.0  # more if chips came to the middle after one of those streets
    loser_bet_last: float = 1.0  # more if the last bet was not the winner's
    winner_mucks: float = 0.7  # for a winner who then throws the hand in
    mucked_before_payout: float = 2.0  # more if the pot had not yet been taken
    unseated: float = 6.0  # for a player with no known seat being in the hand
    unseated_after_hands: float = 4.0  # more once a few hands have shown no such player
    unseated_in_full_round: float = 4.0  # more if the deal went round with no time for another hand
    unseated_faint_bonus: float = 8.0  # if something like backs came with the deal to a place with no seat
    unseated_backs_bonus: float = 3.0  # early in a night, if backs lay out of reach of every seat
    all_are_seated: float = 4.0  # more if every player whom the host named has a seat
    player_expected_bonus: float = 4.0  # if one does not
    unseated_missed_bonus: float = 2.0  # in proportion to how many of the known seats' cards were missed too
    misdeal: float = 2.0  # for a deal after which every hand was thrown in
    unswept_misdeal: float = 0.5  # more until its cards are swept
    slow_misdeal: float = 2.0  # more for each step by which the hands were kept longer
    last_hand_lingered: float = 3.0  # more if one was kept after all the rest
    thrown_together_bonus: float = 1.5  # if several were thrown in at once
    thrown_in_turn: float = 2.0  # more if they were seen to go in over some time
    about_to_throw_in: float = 2.5  # for each hand that is still out just after another went in
    missed_in_rush_bonus: float = 0.5  # for each hand that was not clearly seen to go in
    bets_in_misdeal: float = 5.0  # more if bets were made after the deal
    same_button_bonus: float = 2.5  # if the next deal began with the same seat
    button_moved_on: float = 2.5  # more if it did not
    blinds_left_bonus: float = 1.0  # if chips still lie there after the cards have been swept
    false_deal: float = 3.0  # instead of all those, for what looked like a deal having been none
    no_winner: float = 6.0  # for a hand that is swept before the river with more than one seat live
    slow_to_show: float = 1.5  # for each live hand that stays down for some time after the others are up
    unread_hand: float = 6.0  # for each hand at a showdown whose faces were missed
    lifted_to_show_bonus: float = 7.0  # if its backs left then, and were not seen to land
    read_in_sweep_bonus: float = 3.5  # if cards that nobody had shown were swept up face up
    street_ignored: float = 4.0  # for leaving out a card that lies in line with the board
    short_board: float = 2.0  # for each card missing from the board of a showdown that has been swept

    # Where one hand ends and the next begins.
    sweep: float = 3.0  # for backs that left having been swept up, in a hand with no board
    muck_swept_bonus: float = 5.0  # if they were the muck
    muck_bare_bonus: float = 2.0  # if its place was then seen bare
    backs_stayed: float = 5.0  # more if other backs stayed
    backs_came_later: float = 5.0  # more if other backs then came to lie round the table
    chips_stayed: float = 1.5  # more if bets stayed
    chips_came_later: float = 4.0  # more if chips were then put in the middle
    swept_soon: float = 3.0  # more if the deal was only just over
    just_swept: float = 2.0  # more for a moment
    swept_next_deal_bonus: float = 4.0  # once the next deal has begun
    hand_over: float = 6.0  # for the hand being over
    board_cleared_bonus: float = 14.0  # once the board has left
    table_cleared_bonus: float = 5.0  # with no board, once the cards have left, after a payout or a tabled hand
    result_sure_bonus: float = 8.0  # as well, if the result is sure, or the dealer has ended the hand
    abandoned_bonus: float = 8.0  # as well, growing over half a minute
    hands_still_up: float = 12.0  # more while a tabled hand lies there
    chips_still_out: float = 3.0  # with no board, more while chips lie there
    pot_still_in_middle: float = 6.0  # and more again if they lie in the middle
    next_deal: float = 4.0  # for a second deal, on top of its own cost as a deal
    next_deal_soon: float = 6.0  # more if it comes right after the first
    next_deal_hands_kept: float = 3.0  # more if backs lay at the seats until just before it
    next_deal_no_muck: float = 4.0  # more if nobody had been seen to throw a hand in
    next_deal_over_board: float = 8.0  # more if the board stayed throughout it
    next_deal_before_river: float = 7.0  # more before the river, in a game in which nobody folds
    next_deal_chips_out: float = 1.0  # more if bets had been made, and no payout was seen
    next_deal_ended_bonus: float = 5.0  # if the board, the pot or the muck has been cleared
    next_deal_shuffled_bonus: float = 1.5  # if a deck was shuffled for it

    # Which seat has the button.
    puck_farther: float = 3.0  # for each factor of e by which a seat is farther from the puck than the nearest
    dealt_out_of_order: float = 1.5  # for each pair of seats whose first cards came the wrong way round
    button_dealt_first: float = 1.6  # more if the very first card came to the button
    deal_began_elsewhere: float = 3.0  # more if the whole round was seen, and did not begin on its left
    dealt_by_another: float = 3.0  # for a button that is not the player who shuffled
    blind_out_of_place: float = 1.0  # for chips put down before the deal by a seat that owes no blind
    button_jumped: float = 0.8  # for any seat but the one whose turn it was


costs = Costs(**json.loads(FITTED.read_text()))
