"""Every weight that a hypothesis is judged by.

A cost says how surprising something is: each point makes it e times less likely. Nothing here is a timer. A card that
lies in sight costs more and more to leave unexplained, so it is given a role once that is the cheaper.

The figures below are only where `python -m feltwatch.fitting` starts from. What it finds is in `costs.json`.
"""

import json
from dataclasses import dataclass
from math import log
from pathlib import Path

FITTED = Path(__file__).with_suffix(".json")
SURE = 0.99  # the probability from which a win or a fold is announced
TAKING_BACK = log(10)  # in cost: for going against a fold that has been announced, so that nothing flickers
LIKELY = 0.9  # from which lesser things are acted on
PLAINLY = -log(LIKELY / (1 - LIKELY))  # the same as a cost
MARGIN = 5.0  # in cost: what is dearer than the best by more is under 1% as likely, and is not followed up
FACES_MARGIN = 3.0  # the same for the costs of face-up cards, before they are scaled
OVERRULED = 30.0  # for going against the dealer, which no sighting can outweigh


@dataclass
class Costs:
    """None is negative. Where a comment says "saved", it is taken off."""

    faces: float = 1.6  # the factor for all that concerns face-up cards, down to the costs of a deal

    # Leaving a face-up card unexplained.
    stray_a_second: float = 1.6  # so that a plain board card is taken as soon as it has been read twice
    stray: float = (
        4.0  # the most for one card; a stray that lies for a minute is no odder than one that lies for three seconds
    )
    stray_hand: float = 3.0  # more for just a hand's worth that came together, beside a whole board
    stray_on_muck: float = 2.5  # the most for a card on the muck, where flashed cards go
    stray_in_heap: float = 1.0  # the most for a card that lands across others, as in a wash
    stray_afterwards: float = 0.4  # the most for one from before the deal, or from after the board was broken up

    # The board.
    board_card: float = 0.39  # for each card
    unread: float = 0.9  # in its place for a card that cannot be read
    half_seen: float = 0.5  # more for one that shows only one end
    crowded: float = 2.5  # for each other card that came down on the row with it, as in a wash
    askew: float = 4.0  # for each radian that neighbours differ by, beyond a tidy dealer's
    most_askew: float = 2.5  # a card thrown down sideways is still a street
    out_of_line: float = 3.0  # for each card width that a card lies above or below its neighbour, likewise
    overlapped: float = 0.85  # for neighbours that overlap, as a hand's cards do
    gap: float = 3.0  # for each card width of extra room between neighbours
    off_middle: float = 3.0  # for each card, as the row lies nearer a seat than the middle
    on_muck: float = 1.5  # for a card in play that lies on backs; some dealers do lay it on the burn
    in_heap: float = 1.5  # for a board card, or a hand's, that landed across others
    came_from_elsewhere: float = 3.0  # for a board card that first lay far from its place, as a hand drawn in did
    out_of_turn: float = 1.5  # for a street that was seen before an earlier one
    slow_flop: float = 1.0  # for a flop whose cards did not come together
    all_at_once: float = 1.0  # for a turn that came with the flop
    both_ends: float = 1.0  # for a turn and a river at opposite ends
    into_the_sweep: float = 4.0  # for a board card that came after the rest were last seen together
    went_early: float = 1.0  # for a board card that went while the rest stayed, as in tidying
    was_replaced: float = 5.0  # the same, if a street came after it
    first_card: float = (
        1.0  # more for a card that is turned alone before the flop, which may be a burn that was flashed
    )
    another_board: float = 2.5  # for one that the dealer has not announced

    # Whose cards they are.
    farther: float = 4.0  # for each factor of e by which this seat is farther off than the nearest
    most_farther: float = 6.0  # a hand can be thrown anywhere
    at_a_rival: float = 2.0  # more if it lands just where another was dealt, which people take care not to do
    kept_backs: float = 5.0  # for a whole hand from a seat whose backs lie there still
    kept_some: float = 0.5  # the same for part of a hand, in front of the seat
    kept_far: float = 2.5  # and anywhere else, or in a game whose cuts may stay there
    long_gone: float = 1.0  # for cards from a seat whose backs went well before; they were held meanwhile
    not_dealt: float = 4.0  # for cards from a seat that had no backs, if they are seldom missed there
    scattered: float = 1.2  # for each card width between one hand's cards, beyond touching
    in_the_middle: float = 1.2  # for each card of a hand that lands where the board goes
    one_by_one: float = 0.5  # for each time that cards join a hand later, as in a slow roll
    on_the_board: float = 6.0  # for a hand that lands on the board, as in a sweep

    # What a seat's face-up cards were.
    tabled: float = 0.6  # for a whole hand
    part_shown: float = 1.2  # more for part of one
    part_far: float = 1.5  # more if it lies far from its seat
    part_mucked: float = 2.0  # more if the rest lay face down, and all went before the sweep
    too_soon: float = 4.0  # more for part of a hand before any showdown
    unread_in_hand: float = 2.0  # for each card that cannot be read, which is no less than it costs as a stray
    nothing_read: float = 2.0  # more for part of a hand of which no card can be
    parted: float = 3.0  # for a card that has left a hand with none in its place
    left_out: float = 5.0  # for a short hand, if a card that was plainly read lay by it and is nobody's
    extra_card: float = 2.6  # for each card too many
    set_aside: float = (
        0.5  # for a cut card shown afterwards, a second reading of one card, or a card offered and not taken
    )
    swap: float = 0.5  # where the house allows one
    odd_swap: float = 2.0  # where it does not
    withdrawn: float = 7.0  # for a hand that left the table while there were cards to come
    mucked_face_up: float = 3.0  # for one that landed on the muck then
    turned_down: float = 1.5  # for one that went on the river before any rival showed
    exposed: float = 2.0  # for a hand left face up while one rival played a street face down
    exposed_to_many: float = 7.0  # while several did, which is how a fold that is shown looks
    first_to_show: float = 4.0  # for the only hand up on the river, at first; it must lie a second or so to be no peek
    alone_too_soon: float = 12.0  # for the only hand up before the river, which is never put in front of viewers
    waiting: float = 2.0  # for each hand up before the river while another is live and face down
    glimpse: float = 0.3  # for each card that was only peeked at, flashed or shown in folding
    glimpse_a_second: float = 0.9  # more as it lies there, before the river
    glimpse_a_second_at_showdown: float = 2.4  # and from then on
    glimpse_beside_rival: float = 3.0  # more for a whole hand that was up at a showdown along with another
    glimpse_gone: float = 3.5  # the most, once it has gone before a showdown
    glimpse_gone_at_showdown: float = 4.5  # the most if it went at a showdown, with no rival up
    glimpse_lying: float = 6.0  # the most while it lies in the middle of a hand
    glimpse_at_showdown: float = 10.0  # the most once it has lain through one

    # A deal.
    deal: float = 3.0  # for there being one
    dealt_over_faces: float = 9.0  # for one made while cards lie face up
    dealt_over_backs: float = 4.0  # the same for a muck, a stub or hands
    dealt_over_a_pot: float = 5.0
    spot: float = 0.7  # for each place at which a hand is dealt
    spot_glimpsed: float = 2.5  # more if the backs hardly lay there
    spot_off_cloth: float = 1.0
    spot_unchanged: float = 3.0  # more if they were not seen to come
    spot_moved: float = 1.5  # more if others went from nearby just then
    spot_put_back: float = 1.0  # more if backs lay there a little earlier
    spot_in_the_middle: float = 4.0
    spot_inside: float = 5.0  # more if it is inside the ring of the other seats
    spot_behind_a_seat: float = 2.0
    spot_at_no_seat: float = 1.0  # more if seats are known, and it is at none
    spot_at_a_seat: float = 1.0  # saved if it is at one
    second_card: float = 1.0  # saved if another card followed
    one_more_hand: float = 2.0  # saved for each hand after the first
    in_step: float = 1.5  # saved besides, if its second card came as long after the first as the last hand's did
    at_the_same_moment: float = 1.0  # for a hand that came with the last
    long_pause: float = 6.0  # between one hand and the next
    out_of_rhythm: float = 3.0  # for a pause unlike those before it
    second_lap: float = 2.0  # for each hand once the deal has been all the way round
    one_person_twice: float = 6.0  # for a hand beside or behind another
    gone_in_the_round: float = 2.0  # for a hand that went before the next had come
    seats_passed_over: float = 3.0  # if it reached none of the known seats
    small_table: float = 4.0  # if all its hands lie close together

    # A new seat.
    seat: float = 5.0
    seat_in_the_round: float = 7.0  # saved if the deal went there
    seat_second_card: float = 1.5  # saved if backs came there twice
    seat_in_step: float = 2.0  # saved if they did so in step with the others
    seat_out_of_step: float = 1.5  # more if the others were in step, and they were not
    seat_surplus: float = 3.0  # more besides, if the deal had no time for so many
    seat_untouched: float = 6.0  # more besides, if its backs lay still while the others got more cards
    seat_needed: float = 3.0  # saved if a board lies there, and two seats have yet to be found
    seat_backs: float = 2.0  # saved if backs lay there before the flop
    seat_found_dealt: float = 4.5  # saved besides, if no deal was seen
    seat_shuffled: float = 2.0  # saved if the deck was shuffled there
    seat_dealt_from: float = 2.0  # saved if the deal then began on its left
    seat_puck: float = 2.0  # saved if the puck lies there
    seat_only_deals: float = 3.0  # more if the deck was shuffled there and the puck lies elsewhere
    seat_new_and_dealing: float = 3.0  # more again at a known table, unless its cards came in step with the rest
    seat_stack: float = 1.0  # saved if chips stand there
    seat_without_a_stack: float = 2.0  # more if none do, and the others have some
    seat_bet: float = 3.0  # saved if bets were put down there
    seat_showed: float = 9.0  # saved if a whole hand came face up there
    seat_moved_there: float = 2.5  # more if its backs came as others went
    seat_passed_over: float = 1.5  # more if a deal that was plainly seen did not go there
    seat_late: float = 1.5  # more if they came well after the deal
    seat_off_cloth: float = 1.5
    seat_inside: float = 9.0  # more if it is inside the ring of the others
    seat_crowded: float = 4.0  # more if another is close by
    seat_far_out: float = 3.0  # more if it is much farther from the middle than the others
    seat_at_a_known_table: float = 1.0
    seat_expected: float = 3.0  # saved while more names were typed than there are seats
    seat_too_many: float = 5.0  # more once there are as many
    new_chair: float = 7.0  # for cards that are matched to none of the known seats
    another_chair: float = 2.0  # the squared distance beyond which they may be a newcomer's, beside an empty chair

    # Who was dealt in.
    sits_out: float = 3.0
    sat_out_before: float = 1.5  # saved if it sat the last hand out too
    out_but_dealt: float = 6.0  # more if the deal was seen to reach it
    out_but_a_regular: float = 3.0  # more again if it has been in several hands
    dealt_in_surplus: float = 4.0  # saved from that, if the deal had no time for it
    dealt_but_untouched: float = 6.0  # likewise, if its backs lay still while the others got more cards
    out_but_dealt_later: float = 3.0  # in place of those, if only a later card was seen to
    out_but_glimpsed: float = 1.0  # more if backs were glimpsed there during the deal
    out_but_shuffled: float = 3.0  # more if it has the deck, unless the puck lies elsewhere
    out_but_shown: float = 4.0  # more if a whole hand was seen there
    out_unseen: float = 0.3  # more if no deal was seen at all
    out_and_only_deals: float = 5.0  # saved if it has the deck and not the puck, and the deal had no time for it
    out_and_crowded: float = 2.0  # saved if it has never shown a hand, and another seat is close by
    out_of_step_and_new: float = (
        2.0  # saved if it has never shown a hand, and its second card was not in step with the rest
    )
    first_card_missed: float = 1.0  # for each factor of e by which this seat's cards are seldom missed
    passed_over: float = 0.7  # more if the deal made no pause for it, and saved if it did
    missed_in_a_whole_round: float = 2.0  # more if it went round with no time for another hand

    # Bets, and what else is seen of a seat that is said to have left the hand.
    bet_in_front: float = 1.5
    bet_seen_to_come: float = 1.5  # more if the chips were seen to come from it
    bet_from_elsewhere: float = 0.5  # in place of those, if they were seen to come from another
    bet_splashed: float = 1.0  # for chips that came from it to the middle
    blind: float = 0.7  # the share of that for chips that were put down before the deal
    most_bets: float = 7.0  # the most for all its bets
    backs_afterwards: float = 2.5  # for backs that lie at its place
    handled_afterwards: float = 2.0  # more if they are picked up and put down
    held_afterwards: float = 2.0  # for backs that are held up behind it
    deck_afterwards: float = 0.3  # in place of those three for the dealer, who has the deck
    plain_backs_afterwards: float = 1.5  # more if its cards have been in plain sight
    plain_lay_on: float = 2.0  # likewise for the next
    lay_on: float = 4.0  # for backs of its own that lay untouched as it folded
    dealers_lay_on: float = 2.0

    # A hand that is said to be live.
    held_all_along: float = 0.2  # if it has been out of sight since just after the deal
    picked_up: float = 2.5  # if it lay for long, and then its place was bare
    covered: float = 1.5  # the same, if its place is only hidden
    held_where_few_do: float = 1.5  # more if its place is bare, at a table where hands are left lying
    seldom_held: float = 0.7  # more for each factor of e by which this seat has seldom held its cards tonight
    street_unseen: float = 0.3  # for each street dealt meanwhile
    bet_missed: float = 2.0  # for a street on which others were seen to bet, and it was not
    more_bets_missed: float = 1.0  # for each further one

    # Folds.
    fold: float = 1.5  # for backs that land being one seat's hand
    dealers_fold: float = 0.5  # more for the dealer's, who moves the muck
    muck_changed: float = 0.3  # more if backs lay there already
    muck_changed_again: float = 0.7  # more if they had only just changed
    muck_dragged: float = 0.5  # more if another pile went just then
    may_be_a_burn: float = 2.5  # more if it was the last change before a street
    just_before_a_street: float = 1.0  # in its place, if another came between
    may_be_a_street: float = 1.0  # more if one had just come, which may have touched the muck
    may_be_a_discard: float = 3.0  # more if a card was due
    landing_glimpsed: float = 1.0  # more if the backs did not stay
    just_landed: float = 0.5  # more for a moment, in which the hand may yet be put back
    landed_after_the_pot: float = 1.0
    landed_at_another: float = 2.0  # more if they lie in front of someone else, whose own backs are not lying still
    became_the_muck: float = 1.0  # saved from that, if more hands then landed there
    came_from_another: float = 1.0
    landed_in_front: float = 2.5  # saved if they lie in front of the seat
    came_from_it: float = 2.0  # saved if the hand that brought them set out from the seat
    seen_in_flight: float = 2.5  # saved if they were seen on their way from it
    went: float = 3.0  # saved if its own backs went just then
    dealers_went: float = 1.5
    went_under_cover: float = 1.5  # saved in their place, if they went at some time while an arm hid them
    plainly_went: float = 1.0  # saved besides, if they had been in plain sight
    folded_in_place: float = 4.0  # for backs at its own place being a hand that was given up
    pushed_forward: float = 2.0  # saved if they were moved toward the middle
    pulled_back: float = 2.0  # more if they were moved away from it
    not_moved: float = 1.0  # more if they lie where they were dealt
    handled_in_place: float = 0.5  # more if they have been touched since
    in_place_at_a_clear_table: float = 1.0  # more at a table where hands are plainly seen
    not_its_own: float = 3.0  # in place of those, for backs that were never touched being something else
    dealt_but_not_its_own: float = 3.0  # more as far as the deal was seen
    only_the_deck: float = 2.0  # in place of those, for the dealer's backs being the deck
    deck_at_home: float = 2.0  # more if they lie just where the dealer's hand was dealt
    shown_fold: float = 0.3  # for a hand that was thrown in face up, or left lying so
    unseen_fold: float = 3.0  # for one of which no landing was seen
    went_unseen: float = 0.5  # saved if its backs went just then
    unseen_in_plain_sight: float = 1.5  # more if they did not, and had been in plain sight
    unseen_at_a_clear_table: float = 1.0
    unseen_where_few_hold: float = 0.5  # more if hands have been kept in sight tonight
    unseen_with_a_muck: float = 0.5  # more if other hands were seen to land
    unseen_like_the_rest: float = 1.0  # saved as far as the deal was missed too
    just_unseen: float = 1.0  # more for a moment
    mucked_unthrown: float = 0.5  # for a hand left face down at a showdown until the pot or the cards went

    # The pot.
    payout: float = 2.0  # for chips that were taken being the pot, paid
    table_emptied: float = 7.0  # saved if no others were left
    pot_taken: float = 2.0  # saved if they lay in the middle
    whole_pot_taken: float = 2.0  # saved besides, if all went from there and no more were put out
    pot_stayed: float = 3.0  # more if chips stayed there
    only_gathered: float = 6.0  # more if chips came there just afterwards
    chips_afterwards: float = 3.0  # more if bets were made later
    bets_alone: float = 2.0  # more if there is a board, and none lay in the middle
    street_afterwards: float = 2.5  # more if a street was dealt later
    drawn_inward: float = 1.5  # more if the hand that took them went toward the middle
    one_bet_taken: float = 1.5  # more if they were a single bet
    no_bets_before: float = 3.0  # more if hardly any chips had been put out
    pot_had_lain: float = 3.0  # saved from that, if they had lain in the middle and were seen to have gone
    only_hidden: float = 3.0  # more if their place has not been seen bare
    just_taken: float = 0.5  # more for a moment
    swept_with_the_cards: float = 1.0  # more if they went as the cards did, or later
    small_share: float = 2.0  # more for a seat that got only a little of it
    off_the_trail: float = 2.5  # for each factor of e by which a seat lies off the way that the hand went
    off_the_dealers_trail: float = 0.7  # in its place, if that hand may have been the dealer's, who pushed it
    along_the_trail: float = 2.0  # saved for the seat to which it went
    along_the_dealers_trail: float = 0.5
    not_the_buttons_trail: float = 1.5  # saved besides, if no deck was seen, and the button sits elsewhere
    gained_along_the_trail: float = 1.5  # saved besides, if chips came down there
    trail_to_a_seat: float = 1.0  # for someone with no seat, if it led to one
    gained: float = 1.0  # saved for a seat at which chips then came down
    gained_less: float = 4.0  # more for one at which fewer did than at another
    gained_by_a_neighbour: float = 3.0  # the same for someone with no seat
    payout_missed: float = 2.5  # for a win whose pot was not seen to go
    pot_not_yet_drawn: float = 1.0  # more while it lies there
    pot_left_lying: float = 3.0  # and more again as time goes by
    pot_drawn_late: float = 2.0  # for a win whose pot went only long afterwards
    showdown_unpaid: float = 0.5  # for a showdown that was swept so
    paid_before_the_showdown: float = 4.0
    mispaid: float = 2.0  # for a pot that went to a loser
    paid_to_the_unread: float = 2.0  # for one that went to a hand whose faces were missed

    # How a hand ends.
    misled: float = 4.0  # for the likeliest winner being wrong all the same, as when a phone is taken for a hand
    misled_with_the_deal_seen: float = 3.0  # more as far as the deal was seen
    misled_by_faces: float = 4.0  # more if a hand was tabled
    misled_by_the_pot: float = 3.0  # more as far as the pot was seen to go to that seat
    fold_out: float = 0.3
    just_won: float = 0.5  # more for a moment
    may_yet_show: float = 3.0  # more for some seconds, if a hand is up and its last rival was not plainly seen to fold
    won_in_the_sweep: float = 4.0  # more if the last fold came only as the cards were being gathered
    winner_in_sight: float = 0.7  # saved if the winner's backs were seen after the last fold
    winner_not_seen_again: float = 1.0  # more if they were not, at a table with no pot to go by
    dealer_wins: float = 0.5  # more for the dealer, whose fold is easily missed beside the deck
    last_served_wins: float = 0.5  # in its place with no deck seen, for the seat that would have dealt
    all_plainly_seen: float = 1.5  # saved besides, if every other hand was seen to go and to land
    shown_afterwards: float = 5.5  # more for each folded hand that was turned up once it was over
    rabbit_hunt: float = 1.5  # more if cards were dealt afterwards
    rabbit: float = 0.7  # more for each street of those
    rabbit_unseen: float = 2.5  # more if neither the last fold nor the pot was seen to go before them
    paid_then_hunted: float = 3.0  # saved if the pot had gone before them
    slow_rabbit: float = 3.0  # more if they came as far apart as streets with betting do
    bet_after_the_win: float = 4.0
    pot_grew: float = 3.0  # more if chips came to the middle after one of those streets
    another_bet_last: float = 1.0  # more if the last bet was not the winner's
    winner_throws_in: float = 0.7
    thrown_before_the_pot: float = 2.0  # more if the pot had not yet been drawn in
    stranger: float = 6.0  # for a player who has no seat being in the hand
    stranger_at_a_known_table: float = 4.0  # more once a few hands have shown none
    stranger_in_a_whole_round: float = 4.0  # more if the deal went round with no time for another hand
    stranger_glimpsed: float = 8.0  # saved if faint backs came with the deal to a place with no seat
    stranger_has_backs: float = 3.0  # saved early in a night, if backs have lain out of reach of every seat
    all_are_seated: float = 4.0  # more if every name that was typed has a seat
    someone_expected: float = 4.0  # saved if not
    stranger_among_the_unseen: float = 2.0  # saved as far as the known seats' cards were missed too
    misdeal: float = 2.0
    early_misdeal: float = 0.5  # more until its cards are swept up
    slow_misdeal: float = 2.0  # more for each step by which the hands were kept longer
    last_hand_lingered: float = 3.0  # more if one was kept after all the rest
    thrown_in_together: float = 1.5  # saved if several went at once
    misdeal_in_turn: float = 2.0  # more if they were seen to go in over some time
    about_to_throw_in: float = 2.5  # for each hand that is still out just after another went in
    lost_in_the_rush: float = 0.5  # saved for each that was not plainly seen to
    bets_in_a_misdeal: float = 5.0
    same_button_again: float = 2.5  # saved if the next deal began with the same seat
    button_moved_on: float = 2.5  # more if it did not
    blinds_left_out: float = 1.0  # saved if chips lie on after the cards have gone
    no_deal: float = 3.0  # for what looked like a deal having been none
    no_winner: float = 6.0  # for a hand that is swept before the river with no last live seat
    slow_to_show: float = 1.5  # for each live hand that stays down for some time after the others are up
    unread_hand: float = 6.0  # for each hand at a showdown whose faces were missed
    taken_up_to_show: float = 7.0  # saved if its backs went then, and were not seen to land
    read_in_the_sweep: float = 3.5  # saved if cards that nobody had shown were swept up face up
    street_ignored: float = 4.0  # for leaving out a card that lies in line with the board
    short_board: float = 2.0  # for each street missing from a showdown that is swept

    # Where one hand stops and the next starts.
    sweep: float = 3.0  # for backs that went having been swept up, in a hand with no board
    muck_swept: float = 5.0  # saved if they were the muck
    swept_bare: float = 2.0  # saved if its place was seen bare
    backs_stayed: float = 5.0  # more if others lay on
    backs_came_later: float = 5.0  # more if others came to lie round the table
    chips_stayed: float = 1.5
    chips_came_later: float = 4.0  # more if chips were then put in the middle
    swept_soon: float = 3.0  # more if the deal was only just over
    just_swept: float = 2.0  # more for a moment
    swept_for_the_next_deal: float = 4.0  # saved once that has begun
    over: float = 6.0  # for the hand being over
    board_cleared: float = 14.0  # saved once the board has gone
    table_cleared: float = 5.0  # with no board, saved once the cards have gone, after the pot or a shown hand
    table_cleared_when_settled: float = 8.0  # saved besides, if its result is sure, or the dealer has ended it
    abandoned: float = 8.0  # saved besides, over half a minute
    hands_still_up: float = 12.0  # more while a tabled hand lies there
    pot_still_there: float = 3.0  # with no board, more while chips do
    pot_in_the_middle: float = 6.0  # and more again if they lie in the middle
    next_deal: float = 4.0  # for a second deal, beyond its own cost
    next_deal_soon: float = 6.0  # more if it comes right after the first
    next_deal_hands_kept: float = 3.0  # more if backs had lain at the seats until just before it
    next_deal_no_muck: float = 4.0  # more if nobody had been seen to throw a hand in
    next_deal_over_the_board: float = 8.0  # more if the board lay on through it
    next_deal_before_the_river: float = 7.0  # more in a game in which nobody folds
    next_deal_chips_out: float = 1.0  # more if bets had been made, and the pot not seen to go
    next_deal_when_settled: float = 5.0  # saved if the board, the pot or the muck has gone
    next_deal_shuffled: float = 1.5  # saved if a deck was shuffled for it

    # The button.
    puck_farther: float = 3.0  # for each factor of e by which a seat is farther from the puck than the nearest
    dealt_out_of_order: float = 1.5  # for each pair of seats whose first cards came the wrong way round
    dealt_first: float = 1.6  # more if the first card of all came to the button
    begun_elsewhere: float = 3.0  # more if the whole round was seen, and did not begin on its left
    dealt_by_another: float = 3.0  # for a button that is not the player who shuffled
    blind_out_of_place: float = 1.0  # for chips put down before the deal by a seat that owes no blind
    button_jumped: float = 0.8  # for any seat but the one that was due


costs = Costs(**json.loads(FITTED.read_text()))
