// Made from the routes by `npm run types`. Do not edit it.

export interface Api {
  other: {
    refusal: Refusal;
    "overlay options": OverlayOptions;
  };
  get: {
    "/api/regulars": Regular[];
    "/api/films": Folder;
    "/api/state": DealerState | null;
    "/api/public-state": PublicState | null;
    "/api/hands": FinishedHand[];
    "/api/hands/:hand/state": DealerState | null;
    "/api/history": HistoryView | null;
    "/api/hands/:hand/replay": ReplayView;
    "/api/hands/:hand/text": ChatText;
    "/api/last-hand/text": ChatText;
    "/api/hands/:hand/added-bets": AddedBets;
    "/api/hands/:hand/case": CaseView;
    "/api/hands/:hand/clip": ClipView;
    "/api/chips/camera": CountedPicture;
    "/api/videos/:video": VideoView;
    "/api/ledger": DealerLedger | null;
    "/api/public-ledger": PublicLedger | null;
    "/api/season": SeasonView | null;
    "/api/people": PersonView[];
    "/api/sum": Sum;
    "/api/currencies": {
      [k: string]: string;
    };
    "/api/pot": PotAnswer;
    "/api/players/:player": PlayerView | null;
    "/api/splits": SplitsView;
    "/api/time": ServerTime;
    "/api/tournament/saved": SavedTournaments;
    "/api/tournament/proposal": ProposedStructure;
    "/api/tournament/payouts": Payouts;
    "/api/tournament/deals": Deals;
    "/api/setup/cameras": WebcamView[];
    "/api/setup/device": DeviceView;
    "/api/setup/cards": CardReport[];
    "/api/setup/advice": Advice;
    "/api/setup/decks": DecksView;
    "/api/setup/phone": PairingView;
    "/api/stream": StreamView;
    "/api/overlay": OverlayState | null;
    "/api/sessions/:session/share": SharedNight;
    "/api/highlights/:video": HighlightsProgress;
    "/api/keys": KeysView;
    "/api/phones": PhonesView;
    "/seat/introduction": Introduction | null;
    "/seat/money": OwnMoney;
    "/seat/state": SeatState | null;
    "/api/data": DataView;
    "/api/data/arrival": Arrival;
    "/api/past-nights": PastNightsView;
    "/api/past-nights/:session": PastNightView;
  };
  posted: {
    "/api/actions": Done;
    "/api/pause": Done;
    "/api/dismiss": Done;
    "/api/hands/:hand/added-bets": DraftBets;
    "/api/histories": HistoriesView;
    "/api/photos": PhotoView;
    "/api/photos/:photo": PhotoView;
    "/api/chips/photo": CountedPicture;
    "/api/videos": VideoView;
    "/api/videos/:video": VideoView;
    "/api/videos/:video/stop": Done;
    "/api/setup/controls": Done;
    "/api/setup/open": Done;
    "/api/setup/source": Done;
    "/api/setup/flip": Done;
    "/api/setup/deck": Done;
    "/api/setup/done": Done;
    "/api/setup/phone": Done;
    "/api/stream/look": Done;
    "/api/stream/delay": Done;
    "/api/stream/hidden": Done;
    "/api/stream/money": Done;
    "/api/show": Done;
    "/api/show/picture": Done;
    "/api/show/no-picture": Done;
    "/api/highlights": HighlightsProgress;
    "/api/highlights/:video/stop": Done;
    "/api/join": Done;
    "/api/keys": Done;
    "/api/phones": Done;
    "/api/phones/answer": Done;
    "/api/phones/deals": Done;
    "/api/phones/forget": Done;
    "/seat/introduction": Done;
    "/seat/picture": CardsRead;
    "/seat/cards": Done;
    "/seat/withdraw": Done;
    "/seat/bet": Done;
    "/seat/game": Done;
    "/seat/split": SplitsView;
    "/api/data/arrivals": Arrival;
    "/api/data/arrivals/:arrival": Arrival;
    "/api/data/arrivals/:arrival/decide": Done;
    "/api/data/replaced": Done;
    "/api/demo": DemoAddress;
    "/api/past-nights/import": Preview;
    "/api/past-nights/enter": Doubts;
    "/api/past-nights/remove": Done;
    "/api/past-nights/undo": Done;
  };
  post: {
    "/api/actions": Command;
    "/api/pause": PauseRequest;
    "/api/dismiss": DismissRequest;
    "/api/hands/:hand/added-bets": AddBets;
    "/api/photos/:photo":
      NamePhotoCard | MovePhotoCard | AddPhotoCard | LeaveGroupOut | MakeGroupTheBoard | SetPhotoGame | ConfirmGrouping;
    "/api/videos": BeginVideoRequest;
    "/api/videos/:video/stop": StopVideoRequest;
    "/api/setup/controls": SetControlsRequest;
    "/api/setup/open": StillOpenRequest;
    "/api/setup/source": SetSourceRequest;
    "/api/setup/flip": FlipRequest;
    "/api/setup/deck": ChooseDeckRequest;
    "/api/setup/done": FinishSetUpRequest;
    "/api/setup/phone": UnpairCameraRequest;
    "/api/stream/look": SetLookRequest;
    "/api/stream/delay": SetDelayRequest;
    "/api/stream/hidden": SetHiddenRequest;
    "/api/stream/money": SetMoneyRequest;
    "/api/show": SetBrandingRequest;
    "/api/show/no-picture": RemovePictureRequest;
    "/api/highlights/:video/stop": StopHighlightsRequest;
    "/api/join": JoinRequest;
    "/api/keys": RenewKeyRequest;
    "/api/phones": SwitchPhonesRequest;
    "/api/phones/answer": AnswerAPhoneRequest;
    "/api/phones/deals": LetAPhoneDealRequest;
    "/api/phones/forget": ForgetAPhoneRequest;
    "/seat/introduction": IntroduceRequest;
    "/seat/cards": SendHoleCardsRequest;
    "/seat/withdraw": WithdrawRequest;
    "/seat/bet": BetRequest;
    "/seat/game": ChooseGameRequest;
    "/seat/split": RankSplitRequest;
    "/api/data/arrivals": BeginArrivalRequest;
    "/api/data/arrivals/:arrival/decide": DecideOnArrivalRequest;
    "/api/data/replaced": DecideOnReplacedRequest;
    "/api/demo": OpenDemoRequest;
    "/api/past-nights/import": Import;
    "/api/past-nights/enter": EnterPastNightRequest;
    "/api/past-nights/remove": RemovePastNightRequest;
    "/api/past-nights/undo": UndoPastNightsRequest;
  };
}
/**
 * The answer to a request that could not be carried out.
 */
export interface Refusal {
  error: string;
}
/**
 * How the overlay looks. docs/streaming.md describes each option.
 */
export interface OverlayOptions {
  parts: (
    | "title"
    | "players"
    | "board"
    | "pot"
    | "odds"
    | "outs"
    | "swaps"
    | "winner"
    | "standings"
    | "replay"
    | "clock"
    | "names"
    | "breaks"
  )[];
  position: "left" | "right" | "bottom" | "top";
  scale: number;
  deck: "two-colour" | "four-colour";
  chroma: string | null;
  picture: ("clean" | "annotated" | "flat") | null;
  hold: number;
  face: boolean;
  sample: boolean;
  look: "saved" | null;
}
/**
 * A player who is `expected` sits at this table or played last time. One who is not `recent` has been long away.
 */
export interface Regular {
  name: string;
  expected: boolean;
  recent: boolean;
  other_table: number | null;
}
/**
 * One folder's films, newest first, and its folders. `places` are the usual ones to begin from.
 */
export interface Folder {
  path: string;
  parent: string | null;
  places: Entry[];
  folders: Entry[];
  films: Entry[];
  unlisted: number;
}
export interface Entry {
  name: string;
  path: string;
}
/**
 * The table as the dealer sees it. Its `seats` are `dealt_in` even when it is their turn to sit out.
 */
export interface DealerState {
  revision: number;
  seq: number;
  simulated: boolean;
  session: number;
  tables: number[];
  ledger: Standing[];
  stakes: Stakes;
  has_money: boolean;
  cash_box: CashBox;
  high_hand: HighHand | null;
  paused: boolean;
  hand: DealerHand;
  last_hand: DealerHand | null;
  next_line_up: NextLineUp | null;
  tournament: DealerTournament | null;
  camera: CameraStatus;
  troubles: {
    [k: string]: string;
  };
  stream: StreamOptions;
  phone_requests: PhoneRequest[];
  places: PlaceView[];
  games: Game[];
  house_games: string[];
  rotation: RotationView | null;
  seats: Seat[];
  elsewhere: Elsewhere[];
  next_game: string;
  next_button: number;
  review: HandToReview[];
  undo: UndoView | null;
  amended: AmendedMoney | null;
  no_phh: string | null;
  no_ohh: string | null;
  no_pokerstars: string | null;
}
/**
 * One person's points and money in a session. `result` leaves out fees and costs, and is None until it is known.
 *
 * Of a `stack`, some may be `in_pot` in the hand being played, or bought since it began and `waiting` for the next.
 * If the camera counts the bets in place of that, `estimate` is their stack after the last hand. It is not money.
 */
export interface Standing {
  player: number;
  name: string;
  points: string;
  hands: number;
  formerly: string[];
  result: number | null;
  bought: number;
  cashed: number;
  holds_chips: boolean;
  for_points: number;
  stack: number | null;
  in_pot: number;
  waiting: number;
  corrections: number;
  extras: number;
  prizes: number;
  bought_on_the_tab: number;
  pays_cash: boolean;
  is_playing: boolean;
  staked: number;
  winnings: number;
  is_in_a_tournament: boolean;
  estimate: Estimate | null;
}
/**
 * An amount that rests on the camera's count. Unless it is `sure`, it is shown as "about".
 */
export interface Estimate {
  amount: number;
  sure: boolean;
}
/**
 * What is played for, how much of it is entered, and the house's betting rules. Amounts are minor units.
 */
export interface Stakes {
  played_for: "points" | "cash" | "tournament";
  entered: "nothing" | "actions";
  currency: Currency;
  chip: number;
  point_value: number;
  small_blind: number;
  big_blind: number;
  ante: number;
  big_blind_ante: boolean;
  limit: ("fixed" | "pot" | "no") | null;
  raises: number;
  straddle: boolean;
  small_blind_as_big: boolean;
  antes_out: boolean;
  missed_blinds: boolean;
  seven_deuce: number;
  high_hand: number;
  tournament: TournamentLevel | null;
  counts_bets: boolean;
}
/**
 * A unit of money, with the decimals that it has. With no `code`, the amounts are plain chips.
 */
export interface Currency {
  code: string;
  symbol: string;
  digits: number;
}
/**
 * What a hand keeps of its tournament: when that `started`, the `level`'s number, and what an entry cost and gave.
 *
 * The `entry` is the part that goes to the prize pool. The money is in minor units of the `currency`.
 */
export interface TournamentLevel {
  name: string;
  started: number;
  level: number;
  stack: number;
  currency: Currency;
  entry: number;
  fee: number;
  bounty: number;
  minutes: number;
  tables: number;
  progressive: boolean;
  has_rebuys: boolean;
  has_re_entries: boolean;
}
/**
 * What the chips on the table should come to, the buy-in to offer, and what each colour is worth.
 */
export interface CashBox {
  in_play: number;
  usual_buy_in: number | null;
  colours: {
    [k: string]: number;
  };
}
/**
 * The prize for the session's best hand, who holds it, and the name of that hand.
 */
export interface HighHand {
  prize: number;
  holders: string[];
  name: string;
}
/**
 * A hand as the dealer sees it. `stacks` are those it began with, and `put_in` what has left them, by seat.
 *
 * `seen_betting` is the camera's account, which is also the `betting` unless that is being typed.
 */
export interface DealerHand {
  id: number | null;
  number: number;
  time: number | null;
  game: Game;
  choices: Game[];
  rules: HouseRules;
  street: "pre-flop" | "flop" | "turn" | "river";
  status: "live" | "ruled" | "needs-review" | "no-showdown" | "void";
  outcome: "open" | "questioned" | "leading" | "showdown" | "awarded" | "uncontested" | "unclaimed" | "void";
  closed: boolean;
  swaps_open: boolean;
  backs: number;
  notice: string;
  headline: string;
  why: string;
  boards: DealerCard[][];
  shared: number | null;
  seats: DealerSeat[];
  odds: {
    [k: string]: SeatOdds;
  } | null;
  stakes: Stakes;
  for_points: boolean;
  posts: Posts;
  betting: DealerBetting | null;
  split: PotSteps[];
  due: string;
  problems: Problem[];
  answers: Answer[];
  mispaid: string | null;
  notes: string[];
  flagged: boolean;
  is_full: boolean;
  moves_stacks: boolean;
  expects_betting: boolean;
  stacks: {
    [k: string]: number;
  };
  put_in: {
    [k: string]: number;
  };
  entered: TypedPots | null;
  unpaid: string | null;
  seen_betting: DealerBetting | null;
  pictures: PictureView[];
}
/**
 * One game's rules. Dealing, following and ruling use these fields, and never test for a game by its key.
 *
 * A house game is stored whole with each hand: see docs/storage.md before changing a field.
 */
export interface Game {
  key: string;
  name: string;
  dealt: number;
  hole: number;
  hands: number;
  discards: Discard[];
  plays: "exactly two" | "up to two" | "any five";
  has_low: boolean;
  may_fold: boolean;
  swaps: number[];
  limits: ("fixed" | "pot" | "no")[];
  deck: 52 | 36;
  trips_beat_straight: boolean;
  early: number;
  button_blind: boolean;
  aliases: string[];
}
/**
 * After this street, every player gives up so many cards face down.
 */
export interface Discard {
  after: number;
  cards: number;
}
/**
 * The switches that a host can set for any game.
 */
export interface HouseRules {
  turn_swap: boolean;
  river_swap: boolean;
  point_each: boolean;
  discard_first: boolean;
  trips_beat_straight: boolean;
}
/**
 * `typed` if the dealer named it; `lifted` if it was picked up from a tabled hand while swaps are open.
 */
export interface DealerCard {
  card: string | null;
  slot: number;
  guesses: string[];
  typed: boolean;
  lifted: boolean;
}
/**
 * Its cards are public only once it is `tabled`.
 */
export interface DealerSeat {
  number: number;
  label: string;
  player: number | null;
  name: string;
  dealt_in: boolean;
  bearing: number | null;
  place: string;
  button: boolean;
  position: string | null;
  mark: "live" | "folded" | "dead";
  playing: boolean;
  cards: DealerCard[];
  swaps: SwapView[];
  swapping: boolean;
  swap_state: ("next" | "waiting" | "passed-over" | "passed") | null;
  leads: boolean;
  makes: (MadeHandView | null)[];
  wins_high: boolean;
  wins_low: boolean;
  points: string;
  share: string;
  chips: SeatChips;
  tabled: boolean;
}
export interface SwapView {
  given: string;
  taken: string;
  street: "pre-flop" | "flop" | "turn" | "river";
}
/**
 * The best high and low that a tabled hand makes so far on one board.
 */
export interface MadeHandView {
  high: string;
  high_cards: string[];
  low: string | null;
  low_cards: string[];
  misread: string | null;
  wins_high: boolean;
  wins_low: boolean;
}
/**
 * A seat's money in this hand. A rebuy is `waiting` for the next hand.
 *
 * `stack` is None unless stacks are kept or estimated. An amount that `is_about` is the camera's, and is not sure.
 */
export interface SeatChips {
  stack: number | null;
  receives: number;
  bet: number;
  all_in: boolean;
  to_act: boolean;
  call: number;
  last_action: ("fold" | "check" | "call" | "bet" | "raise") | null;
  waiting: number;
  stack_is_about: boolean;
  bet_is_about: boolean;
  receives_is_about: boolean;
}
/**
 * One hand's chances over all boards, if nobody swaps.
 *
 * They are `before_swaps` while anyone still may. If this hand may swap now, `with_swap` is its equity if it alone
 * swaps, as well as it can, and `swap_card` is the card to give up, unless it does as well to pass.
 */
export interface SeatOdds {
  equity: number;
  high: number;
  low: number;
  before_swaps: boolean;
  with_swap: number | null;
  swap_card: string | null;
  boards: BoardOdds[];
}
/**
 * One hand's chances on one board, as shares of the pot.
 */
export interface BoardOdds {
  win: number;
  tie: number;
  high: number;
  low: number;
  scoop: number;
  leads: boolean;
  outs: string[];
  split_outs: string[];
}
/**
 * How one hand's forced bets differ from the usual. `live` and `dead` are the seats that post a missed blind.
 */
export interface Posts {
  straddle: boolean;
  no_small_blind: boolean;
  bomb: number;
  on_the_button: boolean;
  restraddles: number;
  live: number[];
  dead: number[];
}
/**
 * `ahead` is a warning that the board has got ahead of the betting.
 *
 * `seen_to_fold` are the seats that the camera has seen fold since the last action that was typed.
 */
export interface DealerBetting {
  name: string;
  limit: "fixed" | "pot" | "no";
  pot: number;
  pots: number[];
  actions: MoveView[];
  turn: Turn | null;
  ahead: string | null;
  seen_to_fold: number[];
  players: number[];
  forced: string;
  may_restraddle: boolean;
  is_seen: boolean;
  is_about: boolean;
}
/**
 * One action in the betting. `total` is what the player then has in front of them.
 */
export interface MoveView {
  street: "pre-flop" | "flop" | "turn" | "river";
  seat: number;
  action: "fold" | "check" | "call" | "bet" | "raise";
  total: number;
  all_in: boolean;
  is_about: boolean;
}
/**
 * What the seat to act may do. `pot` and `half_pot` are raises of those sizes, and it `opens` if nobody has bet.
 */
export interface Turn {
  call: number;
  least: number;
  most: number;
  everything: number;
  barred: string | null;
  seat: number;
  street: "pre-flop" | "flop" | "turn" | "river";
  opens: boolean;
  pot: number | null;
  half_pot: number | null;
  arithmetic: string | null;
}
/**
 * How to divide one pot, in words.
 */
export interface PotSteps {
  title: string;
  steps: string[];
}
/**
 * An irregularity that stops the ruling.
 *
 * One with a `key` can be accepted as it stands; the rest clear only when the hand is put right. A `game` or a
 * `rule` is the setting that may be all that is wrong. The `remedy` is the end of the text that is for a dealer.
 */
export interface Problem {
  kind:
    | "betting"
    | "board-size"
    | "bug"
    | "doubt"
    | "duplicate"
    | "explanations"
    | "fault"
    | "missing-hand"
    | "no-hands"
    | "no-winner"
    | "not-betting"
    | "not-dealt-in"
    | "not-in-deck"
    | "part-shown"
    | "swap"
    | "too-many"
    | "too-many-players"
    | "unpaid"
    | "unshown"
    | "which-game"
    | "wrong-game";
  text: string;
  key: string | null;
  seat: number | null;
  slots: number[];
  game: string | null;
  place: string | null;
  rule: ("turn_swap" | "river_swap") | null;
  remedy: string;
}
/**
 * One of the camera's explanations: the `words` that tell it from the others, and the result that it gives.
 *
 * It `decides` the hand if that result is a winner.
 */
export interface Answer {
  words: string;
  result: string;
  decides: boolean;
}
/**
 * The pots as the dealer typed them: either `piles`, or what each seat `paid` and any dead money.
 */
export interface TypedPots {
  chip: number;
  piles: Pile[];
  paid: {
    [k: string]: number;
  };
  dead: number;
}
/**
 * One pot as it lies on the table, and the seats that can win it.
 */
export interface Pile {
  amount: number;
  seats: number[];
}
/**
 * A stored picture: a whole frame, or with a `slot` the crop of one card, named in `card` if it was read.
 */
export interface PictureView {
  id: number;
  slot: number | null;
  caption: string;
  card: string | null;
  confidence: number | null;
  pruned: boolean;
}
/**
 * The names of those who will play the hand after this one, and of those who will sit it out.
 */
export interface NextLineUp {
  playing: string[];
  sitting_out: string[];
}
/**
 * `rules` are as a form holds them. A deal can leave at most `most_to_leave` to play for.
 */
export interface DealerTournament {
  name: string;
  status: "running" | "finished" | "cancelled";
  clock: ClockView;
  levels: LevelView[];
  big_blind_ante: boolean;
  entry_ends: number;
  is_selling: boolean;
  players: number;
  entries: number;
  rebuys: number;
  add_ons: number;
  left: number;
  places_paid: number;
  starting_stack: number;
  chips_in_play: number;
  average_stack: number;
  tables: number[];
  seats: Contender[];
  moved: SeatGiven[];
  advice: AdviceView[];
  on_the_bubble: boolean;
  hand_for_hand: boolean;
  finishes: FinishView[];
  deal: DealView | null;
  money: PrizeMoney | null;
  rules: TypedRules;
  offers: OfferView[];
  purchases: PurchaseView[];
  knock_outs: KnockOutView[];
  proposed: ProposedKnockOut[];
  most_to_leave: number;
  undo: UndoView | null;
}
/**
 * It was `elapsed` seconds into `levels[index]` at the server's time `since`, which it has only while it runs.
 *
 * A page adds the time since then, and goes on through the levels. The last one never ends.
 */
export interface ClockView {
  state: "waiting" | "running" | "paused" | "stopped";
  index: number;
  elapsed: number;
  since: number | null;
}
/**
 * A break has no `number`. The chips in `colour_up` leave play as this one begins.
 */
export interface LevelView {
  number: number | null;
  small_blind: number;
  big_blind: number;
  ante: number;
  minutes: number;
  is_break: boolean;
  colour_up: number[];
}
/**
 * A player who is left. Their `stack` is known if every bet is entered, and `bounty` is the one on their head.
 */
export interface Contender {
  player: number;
  name: string;
  table: number;
  seat: number;
  stack: number | null;
  bounty: number | null;
  knock_outs: number;
}
/**
 * Where a player goes. They go `after_hand` of that number, if they are in one at another table.
 */
export interface SeatGiven {
  player: number;
  name: string;
  table: number;
  seat: number;
  after_hand: number | null;
}
/**
 * Something to do now. `table` is the one to break, or the final one, and `chips` are the values to colour up.
 */
export interface AdviceView {
  key: string;
  kind: "final-table" | "break-table" | "balance" | "hand-for-hand" | "colour-up";
  text: string;
  table: number | null;
  moves: MoveView1[];
  chips: number[];
}
/**
 * Unless it `is_sure`, the blinds at their table are not known, and whoever has the big blind next should go.
 */
export interface MoveView1 {
  player: number;
  name: string;
  table: number;
  seat: number;
  after_hand: number | null;
  from_table: number;
  from_seat: number;
  is_sure: boolean;
}
/**
 * No two have one `place`. Those who tie share the places from `best` to `worst`. `by` put them out.
 */
export interface FinishView {
  player: number;
  name: string;
  place: number;
  best: number;
  worst: number;
  prize: number | null;
  bounties: number | null;
  knock_outs: number;
  by: string[];
}
export interface DealView {
  method: "icm" | "chips" | "agreed";
  shares: DealShare[];
  left: number | null;
}
export interface DealShare {
  player: number;
  name: string;
  stack: number;
  amount: number | null;
}
/**
 * The `pool`, its `prizes` from first place down, and the parts of what an entry costs.
 */
export interface PrizeMoney {
  currency: Currency;
  pool: number;
  prizes: number[];
  entry: number;
  fee: number;
  bounty: number;
  progressive: boolean;
}
/**
 * `shares` are percentages, from first place. A blank `unit` rounds no prize.
 */
export interface TypedRules {
  name: string;
  entry: string;
  fee: string;
  bounty: string;
  progressive: boolean;
  stack: string;
  levels: TypedLevel[];
  big_blind_ante: boolean;
  entry_ends: number;
  re_entry: TypedOffer | null;
  rebuy: TypedOffer | null;
  add_on: TypedOffer | null;
  shares: string[];
  unit: string;
  seats: number;
  chips: string[];
  entered: "nothing" | "actions";
  plan: TypedPlan | null;
}
/**
 * A level, or a break, whose amounts are ignored.
 */
export interface TypedLevel {
  small_blind: string;
  big_blind: string;
  ante: string;
  minutes: number;
  is_break: boolean;
}
/**
 * A blank price is the entry's, and blank chips are the starting stack. With no `most` there is no limit.
 */
export interface TypedOffer {
  price: string;
  chips: string;
  most: number | null;
}
/**
 * What the form proposed the levels from, which is kept only to be offered again.
 *
 * `counts` go with the rules' `chips`, and are empty until the host has described their own case.
 */
export interface TypedPlan {
  hours: string;
  antes: boolean;
  counts: string[];
  chips_each: {
    [k: string]: number;
  };
  is_edited: boolean;
}
/**
 * Something that the rules put on sale, its whole `cost`, and the `players` who could have one.
 *
 * A late entry lists nobody, since it is for anyone who has not entered.
 */
export interface OfferView {
  kind: "entry" | "re-entry" | "rebuy" | "add-on";
  cost: number;
  chips: number;
  players: number[];
}
/**
 * `cash` was handed over for it, and counts even if it is `struck`. The rest of its `cost` is on the tab.
 */
export interface PurchaseView {
  player: number;
  name: string;
  purchase: number;
  kind: "entry" | "re-entry" | "rebuy" | "add-on";
  cost: number;
  cash: number;
  struck: boolean;
  time: number;
}
/**
 * `hand` is the id of the hand that did it. If they `came_back`, they re-entered after it.
 */
export interface KnockOutView {
  player: number;
  name: string;
  knock_out: number;
  by: PlayerName[];
  stack: number | null;
  hand: number | null;
  time: number;
  is_automatic: boolean;
  came_back: boolean;
}
export interface PlayerName {
  player: number;
  name: string;
}
/**
 * Those who seem to have gone out in the hand with the id `hand`, which was played at `table`.
 */
export interface ProposedKnockOut {
  hand: number;
  number: number;
  table: number;
  out: ProposedLoser[];
}
/**
 * The `bounty` on their head is taken `by` the hand's winners, unless one of `or_by` won their last pot.
 *
 * With nobody in `by`, the winner is not known, and `or_by` are all who had cards.
 */
export interface ProposedLoser {
  player: number;
  name: string;
  reason: "all-in" | "no-cards" | "no-chips";
  why: string;
  bounty: number;
  by: PlayerName[];
  or_by: PlayerName[];
}
/**
 * What Undo would take back.
 */
export interface UndoView {
  request: string;
  what: string;
}
/**
 * The camera's state as a code, and in words for the host.
 */
export interface CameraStatus {
  state: "none" | "opening" | "live" | "playing" | "ended" | "lost" | "no-frames" | "frozen" | "black" | "covered";
  text: string;
}
/**
 * How far the overlay lags the table, in seconds, whether it is hidden, and whether it shows any money.
 */
export interface StreamOptions {
  delay: number;
  hidden: boolean;
  money: boolean;
}
/**
 * A phone says whose it is, or asks to deal, or both. It shows the `number`, so the host can tell it from another.
 *
 * It `replaces` the phone that this player has now.
 */
export interface PhoneRequest {
  id: string;
  number: number;
  name: string | null;
  is_new: boolean;
  deals: boolean;
  replaces: boolean;
}
/**
 * Where a seat is, in fractions of the camera's picture, and who is known to sit there.
 *
 * If that is uncertain, the likely player is `offered`. It is `unnamed` if its hands go to an unnamed occupant.
 * An `occupant` who has been named can be made unnamed again.
 */
export interface PlaceView {
  seat: number;
  label: string;
  x: number;
  y: number;
  name: string | null;
  offered: string | null;
  unnamed: boolean;
  occupant: number | null;
}
/**
 * A rotation's games by key, and in words how far it has got.
 */
export interface RotationView {
  games: string[];
  by: "orbit" | "count" | "button";
  hands: number;
  standing: string;
}
/**
 * A seat and who is in it. `label` is the seat's own name, and `name` the player's, or the label if it is empty.
 *
 * A late arrival takes the next number wherever they sit, so seats go round by their `bearing`: degrees clockwise
 * from the camera's side of the table. Those that no camera has placed go by number.
 */
export interface Seat {
  number: number;
  label: string;
  player: number | null;
  name: string;
  dealt_in: boolean;
  bearing: number | null;
  unnamed: boolean;
}
/**
 * A player who is here tonight, at another `table` or with no seat.
 */
export interface Elsewhere {
  player: number;
  name: string;
  table: number | null;
}
export interface HandToReview {
  id: number;
  number: number;
  problems: string[];
  lacks_bets: boolean;
}
/**
 * What an amendment did to a hand's money. It does not say whether a debt has been paid: only the tab does.
 *
 * The `transfers` are chips to `move`, that `were moved` before a count, or that `go back` since the hand has its
 * first result again. Or they were put `on the tab`, or put there and then `paid in chips`. If it is `reversible`,
 * the dealer may say that it was settled the other way.
 */
export interface AmendedMoney {
  hand: number;
  number: number;
  how: "move" | "were moved" | "go back" | "on the tab" | "paid in chips";
  reversible: boolean;
  transfers: TransferView[];
}
/**
 * One party gives another an amount. Party 0 is the bank.
 */
export interface TransferView {
  payer: number;
  payee: number;
  amount: number;
  payer_name: string;
  payee_name: string;
}
/**
 * The table as the room sees it. Between hands, the `rerun` is the last showdown, street by street.
 */
export interface PublicState {
  revision: number;
  seq: number;
  simulated: boolean;
  session: number;
  tables: number[];
  ledger: Standing[];
  stakes: Stakes;
  has_money: boolean;
  cash_box: CashBox;
  high_hand: HighHand | null;
  paused: boolean;
  hand: HandView;
  last_hand: HandView | null;
  next_line_up: NextLineUp | null;
  tournament: PublicTournament | null;
  show: Branding;
  rerun: HandView[];
  recap: Recap | null;
}
/**
 * A hand as the room sees it. One that has not begun has no `id` or `time`.
 *
 * An untabled seat holds `backs` face-down cards. `notice` is what the room is waiting for. `odds` is by seat.
 */
export interface HandView {
  id: number | null;
  number: number;
  time: number | null;
  game: Game;
  choices: Game[];
  rules: HouseRules;
  street: "pre-flop" | "flop" | "turn" | "river";
  status: "live" | "ruled" | "needs-review" | "no-showdown" | "void";
  outcome: "open" | "questioned" | "leading" | "showdown" | "awarded" | "uncontested" | "unclaimed" | "void";
  closed: boolean;
  swaps_open: boolean;
  backs: number;
  notice: string;
  headline: string;
  why: string;
  boards: CardView[][];
  shared: number | null;
  seats: SeatView[];
  odds: {
    [k: string]: SeatOdds;
  } | null;
  stakes: Stakes;
  for_points: boolean;
  posts: Posts;
  betting: BettingView | null;
  split: PotSteps[];
}
/**
 * A card on the table. It has no name if it could not be read.
 */
export interface CardView {
  card: string | null;
}
/**
 * One seat in a hand. It is `playing` while it can still win. `makes` is its poker hand on each board.
 *
 * One that `leads` has the best hand, while a swap or a hand that is not yet shown may still beat it.
 */
export interface SeatView {
  number: number;
  label: string;
  player: number | null;
  name: string;
  dealt_in: boolean;
  bearing: number | null;
  place: string;
  button: boolean;
  position: string | null;
  mark: "live" | "folded" | "dead";
  playing: boolean;
  cards: CardView[];
  swaps: SwapView[];
  swapping: boolean;
  swap_state: ("next" | "waiting" | "passed-over" | "passed") | null;
  leads: boolean;
  makes: (MadeHandView | null)[];
  wins_high: boolean;
  wins_low: boolean;
  points: string;
  share: string;
  chips: SeatChips;
}
/**
 * The betting so far. `pots` is empty until the betting is over.
 *
 * If it `is_seen`, it is the camera's account and moves no money. Its pot then `is_about` unless it is sure.
 */
export interface BettingView {
  name: string;
  limit: "fixed" | "pot" | "no";
  pot: number;
  pots: number[];
  actions: MoveView[];
  is_seen: boolean;
  is_about: boolean;
}
/**
 * `players` counts people, and `entries` their re-entries too. `finishes` are from the best that is decided.
 *
 * While it `is_selling`, there is still time for late entries, re-entries, rebuys and add-ons. `moved` has the seats
 * last given out. Where money is not shown there is no `money`, and every other amount of it is None.
 */
export interface PublicTournament {
  name: string;
  status: "running" | "finished" | "cancelled";
  clock: ClockView;
  levels: LevelView[];
  big_blind_ante: boolean;
  entry_ends: number;
  is_selling: boolean;
  players: number;
  entries: number;
  rebuys: number;
  add_ons: number;
  left: number;
  places_paid: number;
  starting_stack: number;
  chips_in_play: number;
  average_stack: number;
  tables: number[];
  seats: Contender[];
  moved: SeatGiven[];
  advice: AdviceView[];
  on_the_bubble: boolean;
  hand_for_hand: boolean;
  finishes: FinishView[];
  deal: DealView | null;
  money: PrizeMoney | null;
}
/**
 * A stream's and the TV's title and colours, and the names of its `logo` and of each player's picture.
 */
export interface Branding {
  title: string;
  accent: string;
  backdrop: string;
  logo: string | null;
  portraits: {
    [k: string]: string;
  };
}
/**
 * A night in brief: how many hands, who won most, the biggest pot, the best hand and the worst beat.
 */
export interface Recap {
  hands: number;
  leader: string | null;
  pot: number;
  pot_winners: string[];
  best: ShownHighView | null;
  beaten: BeatView | null;
}
/**
 * A notable poker hand: the id of the `hand` that it was shown in, its player, its name and its cards.
 */
export interface ShownHighView {
  hand: number;
  player: string;
  name: string;
  cards: string[];
}
/**
 * A favourite that lost the `hand` with this id: its player's cards, their equity, and the street that it was on.
 *
 * The equity is against the other hands that were shown, and is `before_swaps` if any were still allowed.
 */
export interface BeatView {
  hand: number;
  player: string;
  cards: string[];
  equity: number;
  street: "pre-flop" | "flop" | "turn" | "river";
  before_swaps: boolean;
}
/**
 * A booked hand. `time` is when it opened, in Unix seconds. A `table` is given for any but the first.
 */
export interface FinishedHand {
  status: "live" | "ruled" | "needs-review" | "no-showdown" | "void";
  game: string;
  board: string[];
  shown: {
    [k: string]: string[];
  };
  high: string[];
  low: string[];
  problems: string[];
  why: string;
  second_board?: string[];
  third_board?: string[];
  notes: string[];
  points: {
    [k: string]: string;
  };
  players: {
    [k: string]: string;
  };
  depth?: "points" | "buy-ins" | "pots" | "actions";
  currency?: string | null;
  payouts?: {
    [k: string]: string;
  };
  net?: {
    [k: string]: string;
  };
  bounty?: {
    [k: string]: string;
  };
  mispaid?: boolean;
  tournament_level?: number;
  id: number;
  number: number;
  time: number;
  table?: number;
  counted_by_camera?: boolean;
  bets_added?: boolean;
}
/**
 * A page of booked hands, and what they can be filtered by.
 */
export interface HistoryView {
  revision: number;
  seq: number;
  simulated: boolean;
  session: number;
  tables: number[];
  ledger: Standing[];
  stakes: Stakes;
  has_money: boolean;
  cash_box: CashBox;
  high_hand: HighHand | null;
  sessions: SessionRow[];
  hands: FoundHand[];
  more: boolean;
  players: PersonView[];
  game_names: {
    [k: string]: string;
  };
}
/**
 * A session's date, when it was closed in Unix seconds, and whether it was the demo's.
 *
 * The `day` is written as 2027-01-31. The open session has none until its first buy-in or hand. One that
 * `is_past` was brought in from a file or typed in afterwards, and has only results.
 */
export interface SessionRow {
  id: number;
  day: string | null;
  closed: number | null;
  simulated: boolean;
  is_past: boolean;
}
/**
 * A booked hand as the list has it. `renamed` has a sentence for each player who then had another name.
 */
export interface FoundHand {
  status: "live" | "ruled" | "needs-review" | "no-showdown" | "void";
  game: string;
  board: string[];
  shown: {
    [k: string]: string[];
  };
  high: string[];
  low: string[];
  problems: string[];
  why: string;
  second_board?: string[];
  third_board?: string[];
  notes: string[];
  points: {
    [k: string]: string;
  };
  players: {
    [k: string]: string;
  };
  depth?: "points" | "buy-ins" | "pots" | "actions";
  currency?: string | null;
  payouts?: {
    [k: string]: string;
  };
  net?: {
    [k: string]: string;
  };
  bounty?: {
    [k: string]: string;
  };
  mispaid?: boolean;
  tournament_level?: number;
  id: number;
  number: number;
  time: number;
  table?: number;
  counted_by_camera?: boolean;
  bets_added?: boolean;
  flagged: boolean;
  corrected: boolean;
  pot: string | null;
  has_clip: boolean;
  renamed: string[];
}
/**
 * A player, with their other names. One who has not `played` has no hands, points or money.
 */
export interface PersonView {
  player: number;
  name: string;
  formerly: string[];
  played: boolean;
  unnamed: boolean;
}
/**
 * A hand's story, and the steps behind it. The last of those has its result.
 *
 * `corrections` are steps, counted from 0. `first_ruling` is the one that the hand finished with, if it has changed.
 * The story is of the hand `with_added_bets`, if it has any and they fit.
 */
export interface ReplayView {
  id: number;
  number: number;
  flagged: boolean;
  simulated: boolean;
  renamed: string[];
  story: Chapter[];
  corrections: number[];
  first_ruling: string | null;
  steps: StepView[];
  has_clip: boolean;
  colours: {
    [k: string]: number;
  };
  may_add_bets: boolean;
  has_added_bets: boolean;
  with_added_bets: DealerHand | null;
}
/**
 * One street, or the hand's end. `boards` has each board's new cards, and `pot` is what the betting left.
 *
 * `step` is the replay's step at which the chapter begins, counting from 0.
 */
export interface Chapter {
  title: string;
  boards: (string | null)[][];
  paragraphs: string[];
  pot: number | null;
  step: number;
  pot_is_about: boolean;
}
/**
 * One step of a replay, and the hand as it then stood.
 */
export interface StepView {
  number: number;
  who: string;
  time: number;
  sentences: string[];
  undone: boolean;
  hand: DealerHand;
  pictures: PictureView[];
}
/**
 * The text, and the players' names in it, which a page leaves alone when it rewrites the amounts.
 */
export interface ChatText {
  text: string;
  names: string[];
}
/**
 * The betting of a finished hand, as a person gave it afterwards. It moves no money.
 *
 * It has its own stakes, button and starting `stacks`, since the night may never have recorded them.
 */
export interface AddedBets {
  stakes: Stakes;
  posts: Posts;
  button: number;
  stacks: {
    [k: string]: number;
  };
  bets: Bet[];
}
/**
 * One action in the betting.
 */
export interface Bet {
  seat: number;
  action: "fold" | "check" | "call" | "raise";
  total: number;
}
/**
 * What a hand's case would hold. `video` is in seconds, and 0 if the hand's frames are no longer kept.
 */
export interface CaseView {
  video: number;
  sightings: number;
  corrected: boolean;
}
/**
 * A link to a hand's video is any of the `roots`, followed by the `path`.
 */
export interface ClipView {
  path: string;
  roots: string[];
}
/**
 * The stacks are from left to right, in pixels of `width` by `height`. `jpeg` is in base 64, and may be smaller.
 *
 * The picture is sent back since a browser cannot show every kind of photo.
 */
export interface CountedPicture {
  width: number;
  height: number;
  jpeg: string;
  stacks: CountedStack[];
}
/**
 * A stack as `Stack` describes it, with only its likeliest count.
 */
export interface CountedStack {
  /**
   * @minItems 2
   * @maxItems 2
   */
  top: [number, number];
  /**
   * @minItems 2
   * @maxItems 2
   */
  foot: [number, number];
  diameter: number;
  roundness: number;
  runs: Run[];
  doubt: ("hidden" | "too small" | "from above" | "unclear") | null;
}
/**
 * Chips of one colour that lie on each other.
 */
export interface Run {
  colour: string;
  count: number;
}
/**
 * How far the audit of a video has got, in seconds of it, and what it has found.
 *
 * `notes` say what could not be followed. With an `error`, the hands are those that came before it.
 */
export interface VideoView {
  id: string;
  stage: "sending" | "reading" | "done";
  reached: number;
  seconds: number;
  hands: FilmedHand[];
  notes: string[];
  error: string | null;
  has_report: boolean;
}
/**
 * A hand in a video. `seconds` is when it opened. `uncontested` is the last live seat, if all others gave up.
 *
 * If the bets were counted, `paid` is what each seat put in, and the `pot` is their sum.
 */
export interface FilmedHand {
  status: "live" | "ruled" | "needs-review" | "no-showdown" | "void";
  game: string;
  board: string[];
  shown: {
    [k: string]: string[];
  };
  high: string[];
  low: string[];
  problems: string[];
  why: string;
  second_board?: string[];
  third_board?: string[];
  notes: string[];
  points: {
    [k: string]: string;
  };
  players: {
    [k: string]: string;
  };
  depth?: "points" | "buy-ins" | "pots" | "actions";
  currency?: string | null;
  payouts?: {
    [k: string]: string;
  };
  net?: {
    [k: string]: string;
  };
  bounty?: {
    [k: string]: string;
  };
  mispaid?: boolean;
  tournament_level?: number;
  number: number;
  seconds: number;
  button: string;
  uncontested: string | null;
  unfinished?: boolean;
  pot?: number | string | null;
  pot_sure?: boolean;
  paid?: {
    [k: string]: number | string;
  };
}
/**
 * One session, with the list of the others. `other_tabs` has the last night of each other currency still owed.
 */
export interface DealerLedger {
  revision: number;
  seq: number;
  simulated: boolean;
  session: number;
  tables: number[];
  ledger: Standing[];
  stakes: Stakes;
  has_money: boolean;
  cash_box: CashBox;
  high_hand: HighHand | null;
  open: boolean;
  day: string;
  has_bets: boolean;
  banker: number;
  review: HandInReview[];
  lacks_bets: boolean;
  settlement: Settlement;
  entries: BankLineView[];
  amendments: Amendment[];
  amended: AmendedMoney[];
  charts: Charts;
  tournament: DealerTournament | null;
  earlier_tournaments: DealerTournament[];
  sessions: SessionRow[];
  other_tabs: SessionRow[];
  app_names: {
    [k: string]: AppName;
  };
}
/**
 * If it was ruled before, its money still `counts` as it did then.
 */
export interface HandInReview {
  id: number;
  number: number;
  counts: boolean;
}
/**
 * The tab as one session's page shows it. Once nobody holds chips, `difference` is the cash-outs less the buy-ins.
 *
 * There is no `plan` while a closed night is `unbalanced`. While tonight is `unfinished`, the tab holds its results
 * only for those who have cashed out. `message` says it all as plain text, once the session's results are known.
 */
export interface Settlement {
  difference: number | null;
  plan: string | null;
  payments: PaymentView[];
  balances: Balance[];
  includes_other_nights: boolean;
  unfinished: boolean;
  unbalanced: SessionRow[];
  rounding: number;
  with_host: boolean;
  message: string;
}
/**
 * A line of the list. Until it is `paid`, its `amount` is what is left, after what was `part_paid`.
 *
 * The `link` opens the payee's payment `app` with that amount.
 */
export interface PaymentView {
  payer: number;
  payee: number;
  amount: number;
  payer_name: string;
  payee_name: string;
  paid: boolean;
  part_paid: number;
  app: string | null;
  link: string | null;
}
/**
 * What a party is still to receive over all nights, which is below zero if they owe.
 *
 * The `amount` is the sum of the next five: this session's `result`, its `extras`, what they have `paid` in it less
 * what they have been paid, what is due to them `as_the_bank`, and the `other_nights`. `rounded_off` is the part of
 * it that the list leaves on the tab, and `why` says it all in words.
 */
export interface Balance {
  party: number;
  name: string;
  amount: number;
  result: number;
  extras: number;
  paid: number;
  as_the_bank: number;
  other_nights: number;
  rounded_off: number;
  why: string;
}
/**
 * One entry in the bank. `was` is its first amount, if that has been changed.
 *
 * `cash` changed hands with it, and counts even if it is `struck`. It is None for a kind that never has any.
 */
export interface BankLineView {
  entry: number;
  kind:
    | "buy-in"
    | "missed-buy-in"
    | "cash-out"
    | "count"
    | "adjustment"
    | "payment"
    | "rake"
    | "fee"
    | "cost"
    | "side-bet"
    | "side-bet-in-chips"
    | "amendment-in-chips";
  name: string;
  to: string | null;
  among: string[];
  note: string;
  amount: number;
  was: number | null;
  cash: number | null;
  struck: boolean;
  time: number;
}
/**
 * One change to a booked hand's result.
 */
export interface Amendment {
  hand: number;
  number: number;
  time: number;
  changes: ResultChange[];
}
export interface ResultChange {
  name: string;
  unit: string;
  by: string;
}
/**
 * Running totals, each step with a value for each of `names`.
 */
export interface Charts {
  names: string[];
  points: ChartStep[];
  money: ChartStep[];
}
export interface ChartStep {
  label: string;
  values: number[];
}
/**
 * The name that a player has in a payment app.
 */
export interface AppName {
  app: "Venmo" | "PayPal" | "Revolut";
  name: string;
}
/**
 * One session. Of other nights it tells only what is still owed.
 */
export interface PublicLedger {
  revision: number;
  seq: number;
  simulated: boolean;
  session: number;
  tables: number[];
  ledger: Standing[];
  stakes: Stakes;
  has_money: boolean;
  cash_box: CashBox;
  high_hand: HighHand | null;
  open: boolean;
  day: string;
  has_bets: boolean;
  banker: number;
  review: HandInReview[];
  lacks_bets: boolean;
  settlement: Settlement;
  entries: BankLineView[];
  amendments: Amendment[];
  amended: AmendedMoney[];
  charts: Charts;
  tournament: PublicTournament | null;
  earlier_tournaments: PublicTournament[];
}
/**
 * Every night, or those of one of the `years`. Nights are newest first, and careers best first.
 */
export interface SeasonView {
  revision: number;
  seq: number;
  simulated: boolean;
  session: number;
  tables: number[];
  ledger: Standing[];
  stakes: Stakes;
  has_money: boolean;
  cash_box: CashBox;
  high_hand: HighHand | null;
  years: number[];
  league: LeagueView | null;
  careers: Career[];
  charts: SeasonChart[];
  nights: NightView[];
  pots: BigPot[];
  changes: PeopleChange[];
}
/**
 * The standings after so many `tournaments`, by the chosen `formula`.
 */
export interface LeagueView {
  tournaments: number;
  formula: "outlasted" | "square-root" | "neau" | "top-ten";
  formulas: FormulaView[];
  standings: LeagueRow[];
}
export interface FormulaView {
  key: "outlasted" | "square-root" | "neau" | "top-ten";
  name: string;
  explanation: string;
}
export interface LeagueRow {
  person: number;
  rank: number;
  points: number;
  played: number;
  won: number;
  in_the_money: number;
  best_place: number;
  average_place: number;
  knock_outs: number;
  name: string;
  formerly: string[];
}
/**
 * One person's totals. Currencies are never added together.
 */
export interface Career {
  player: number;
  name: string;
  formerly: string[];
  nights: number;
  points: string;
  money: Winnings[];
  hands: number;
  hands_won: number;
  showdowns: number;
  showdowns_won: number;
}
export interface Winnings {
  currency: Currency;
  amount: number;
}
/**
 * Running totals night by night, with a value for each career. With no `currency`, they are points.
 */
export interface SeasonChart {
  currency: Currency | null;
  steps: ChartStep[];
}
/**
 * One night, its best hand, and its worst beat: the biggest favourite that lost.
 */
export interface NightView {
  session: number;
  day: string;
  hands: number;
  leader: string | null;
  best: ShownHighView | null;
  beaten: BeatView | null;
  tournaments: TournamentWon[];
}
/**
 * The `winner` is several names if they made a deal with equal stacks.
 */
export interface TournamentWon {
  name: string;
  players: number;
  winner: string;
}
/**
 * Its `day` is the date of its night, even if it was won after midnight.
 */
export interface BigPot {
  hand: number;
  number: number;
  day: string;
  pot: Winnings;
  winners: string[];
}
/**
 * A renaming, or a merge or its undoing. A merge that still `stands` can be undone.
 */
export interface PeopleChange {
  time: number;
  kind: "renamed" | "merged" | "unmerged";
  player: number;
  was: string;
  name: string;
  stands: boolean;
}
/**
 * Typed amounts as the server reads them, and their total. A blank or unclear one is None, and `error` says why.
 */
export interface Sum {
  amounts: (number | null)[];
  total: number;
  error: string | null;
  currency: Currency;
}
/**
 * What a pot-sized bet or raise comes to, and the sum that gives it.
 */
export interface PotAnswer {
  answer: string;
  arithmetic: string;
}
/**
 * One person over every night, or those of one of the `years` in which they played. Nights are newest first.
 */
export interface PlayerView {
  revision: number;
  seq: number;
  simulated: boolean;
  session: number;
  tables: number[];
  ledger: Standing[];
  stakes: Stakes;
  has_money: boolean;
  cash_box: CashBox;
  high_hand: HighHand | null;
  player: number;
  name: string;
  formerly: string[];
  years: number[];
  nights: OwnNight[];
  results: Results[];
  streaks: Streaks | null;
  rates: Rate[];
  games: GameRates[];
  luck: Luck | null;
  tournaments: LeagueRow | null;
  opponents: Opponent[];
}
/**
 * A player's `money` and `points` on one night, if it had any, and their `place` among so many `players`.
 *
 * It has no places until it is finished.
 */
export interface OwnNight {
  session: number;
  day: string;
  money: Winnings | null;
  points: string | null;
  place: number | null;
  players: number;
  hands: number;
}
/**
 * A player's nights in one currency, or with no `currency` in points. `steps` are the running total.
 *
 * The `average`, the `best` and the `worst` rest on those of the nights that are `finished`.
 */
export interface Results {
  currency: Currency | null;
  steps: ChartStep[];
  finished: number;
  average: number | null;
  best: NightResult | null;
  worst: NightResult | null;
}
export interface NightResult {
  session: number;
  day: string;
  amount: number;
}
/**
 * Of so many finished `nights`, how many were `won`. Of equally long streaks it has the latest.
 */
export interface Streaks {
  nights: number;
  won: number;
  current: Streak | null;
  longest_winning: Streak | null;
  longest_losing: Streak | null;
}
/**
 * Nights in a row that were all won, or all lost, from the day of the `first` to that of the `last`.
 */
export interface Streak {
  is_winning: boolean;
  nights: number;
  first: string;
  last: string;
}
/**
 * A player did it so many `times`, in so many `hands` that gave them the chance.
 */
export interface Rate {
  statistic: "won-hand" | "vpip" | "pfr" | "saw-flop" | "went-to-showdown" | "won-showdown";
  times: number;
  hands: number;
}
export interface GameRates {
  game: string;
  rates: Rate[];
}
/**
 * How many main pots a player `won` in so many `all_ins`, and how many were `expected`. A split is a fraction.
 */
export interface Luck {
  all_ins: number;
  won: number;
  expected: number;
  money: MoneyLuck[];
  luckiest: NotableAllIn | null;
  unluckiest: NotableAllIn | null;
}
/**
 * What a player `won` from the pots of so many `all_ins`, and what their equity was worth.
 */
export interface MoneyLuck {
  currency: Currency;
  all_ins: number;
  won: number;
  expected: number;
}
export interface NotableAllIn {
  hand: number;
  day: string;
  equity: number;
}
/**
 * A player's record against another: the `nights` that both finished, their showdowns, and their `pots`.
 */
export interface Opponent {
  player: number;
  name: string;
  nights: number;
  ahead: number;
  behind: number;
  showdowns: number;
  showdowns_won: number;
  showdowns_lost: number;
  pots: number;
  money: Winnings[];
}
/**
 * The `best` splits out of so many `ways`, and the one that keeps the cards in the order `given`.
 */
export interface SplitsView {
  ways: number;
  margin: number;
  best: SplitView[];
  given: SplitView;
}
/**
 * One split, and its `place` in the ranking. With a board, it `makes` a hand.
 */
export interface SplitView {
  place: number;
  hands: string[][];
  strength: number;
  makes: string | null;
}
/**
 * In Unix seconds. A page counts a tournament's clock down against this, and never against its device's.
 */
export interface ServerTime {
  now: number;
}
/**
 * The rules that were saved, by name, and those of the last tournament that was started.
 *
 * It `was_last_night` if the night before this one had a tournament. `most_seats` are by each game's key.
 */
export interface SavedTournaments {
  saved: TypedRules[];
  last: TypedRules | null;
  was_last_night: boolean;
  most_seats: {
    [k: string]: number;
  };
}
/**
 * `colour_ups` has the values that leave play, by the index of the level or break at whose start they do.
 */
export interface ProposedStructure {
  stack: number;
  chips_each: {
    [k: string]: number;
  };
  levels: Level[];
  expected_minutes: number;
  colour_ups: {
    [k: string]: number[];
  };
}
/**
 * Blinds that last for some minutes, or a break, whose amounts are 0.
 *
 * The tournament's rules say whether the big blind pays the ante for the table, or everyone pays it.
 */
export interface Level {
  small_blind: number;
  big_blind: number;
  ante: number;
  minutes: number;
  is_break: boolean;
}
export interface Payouts {
  pool: number;
  percentages: number[];
  prizes: number[];
}
/**
 * Both deals. Each shares out `shared`, and the winner takes what is `left` as well.
 *
 * The stacks that were typed come to `counted`, and should come to about `in_play`.
 */
export interface Deals {
  rows: DealRow[];
  shared: number;
  left: number;
  counted: number;
  in_play: number;
}
/**
 * One player's stack, and their share by each method.
 */
export interface DealRow {
  player: number;
  name: string;
  stack: number;
  icm: number;
  chips: number;
}
export interface WebcamView {
  number: string;
  name: string;
  chosen: boolean;
}
/**
 * What the open camera delivers, in frames a second, and which controls its driver ignored.
 *
 * It `has_levels` if this system lets a webcam's focus and exposure be set.
 */
export interface DeviceView {
  kind: ("camera" | "phone" | "stream" | "file") | null;
  has_levels: boolean;
  rate: number | null;
  ignored: string[];
  backends: string[];
  controls: Controls;
}
/**
 * The host's settings for a webcam.
 */
export interface Controls {
  backend: string | null;
  size: "largest" | "1080p" | "720p";
  focus: number | "auto" | null;
  exposure: number | "auto" | null;
}
/**
 * A card as `read` prints it and a page shows it. `x` and `y` are fractions of the camera's picture.
 */
export interface CardReport {
  card: string | null;
  sure: boolean;
  confidence: number;
  x: number;
  y: number;
}
/**
 * How good the picture is. `slanted` if it is flattened before it is read.
 */
export interface Advice {
  findings: Finding[];
  slanted: boolean;
  mirrored: boolean;
  flipped: boolean;
}
/**
 * One measure of the picture, with advice if it is poor.
 */
export interface Finding {
  topic: string;
  value: string;
  advice: string | null;
}
/**
 * The taught decks, and the deck or model file in use.
 */
export interface DecksView {
  names: string[];
  chosen: ModelChoice;
}
/**
 * A taught deck's name, a model's file, or neither.
 */
export interface ModelChoice {
  deck: string | null;
  file: string | null;
}
/**
 * There is a link for each of this machine's addresses. It is `contested` once a second phone has tried one.
 */
export interface PairingView {
  chosen: boolean;
  links: string[];
  problem: string | null;
  paired: boolean;
  contested: boolean;
  traffic: Traffic | null;
}
/**
 * The recent rate of pictures and of megabits, per second.
 */
export interface Traffic {
  pictures: number;
  megabits: number;
  slow: boolean;
}
/**
 * What the Stream page needs beyond the dealer's state. `phones` is how many players have one.
 */
export interface StreamView {
  look: {
    [k: string]: string;
  };
  branding: Branding;
  delay: DelayReport;
  phones: number;
}
/**
 * How the delay is doing. After a start or a longer delay, the stream stands still for `waits` more seconds.
 */
export interface DelayReport {
  waits: number;
  missed: Missed[];
}
/**
 * A hand that outlasted the delay, so that its hole cards stayed face down. `needed` is the delay it needed.
 */
export interface Missed {
  number: number;
  needed: number;
}
/**
 * The delayed public state, for a stream. With no `hand`, nothing is drawn. A closed night is `final`.
 *
 * `look` is what the host has chosen on the Stream page. `places` say where each seat lies in each style of picture.
 */
export interface OverlayState {
  revision: string;
  hand: HandView | null;
  sample: boolean;
  simulated: boolean;
  ledger: Standing[];
  stakes: Stakes;
  has_money: boolean;
  rerun: HandView[];
  final: boolean;
  show: Branding;
  tournament: PublicTournament | null;
  on_a_break: boolean;
  look: {
    [k: string]: string;
  } | null;
  places: {
    [k: string]: {
      [k: string]: SeatBox;
    };
  };
}
/**
 * The box round a seat's cards, in fractions of the picture.
 */
export interface SeatBox {
  left: number;
  top: number;
  right: number;
  bottom: number;
}
/**
 * The first of the `rankings` has the night's winner. The `highlights` are in the order that they were played.
 */
export interface SharedNight {
  day: string;
  simulated: boolean;
  show: Branding;
  recap: Recap;
  rankings: Ranking[];
  season: SeasonRanking | null;
  highlights: SharedHand[];
}
/**
 * The best first. Money and prizes are minor units of the `currency`, and "hands" are hands won.
 */
export interface Ranking {
  title: string;
  unit: "money" | "prizes" | "points" | "hands";
  currency: Currency;
  rows: Ranked[];
}
/**
 * Those who tie have the same `place`. Someone who is still playing has no place and no score.
 *
 * In the season's table, `rise` is how many places they went up on this night.
 */
export interface Ranked {
  player: number;
  name: string;
  place: number | null;
  score: number | null;
  rise: number;
}
/**
 * It is summed over so many `nights`.
 */
export interface SeasonRanking {
  title: string;
  unit: "money" | "prizes" | "points" | "hands";
  currency: Currency;
  rows: Ranked[];
  nights: number;
}
/**
 * A highlight. Its `winning_cards` are those that play for a winner, and `backs` is the size of an unshown hand.
 *
 * It `has_footage` if the camera's video of it shows no other card than these.
 */
export interface SharedHand {
  id: number;
  number: number;
  reasons: (
    "final hand" | "worst beat" | "best hand" | "biggest pot" | "knock-out" | "big pot" | "bad beat" | "showdown"
  )[];
  game: string;
  backs: number;
  seats: SharedSeat[];
  streets: SharedStreet[];
  boards: string[][];
  winning_cards: string[];
  headline: string;
  is_uncontested: boolean;
  pot: Estimate | null;
  currency: Currency;
  has_footage: boolean;
}
/**
 * Someone who showed a hand or won the pot. A winner who did not show has no `cards`.
 *
 * `makes` names each high or low with which they won, or for a loser their high hand on each board.
 */
export interface SharedSeat {
  player: number | null;
  name: string;
  cards: string[];
  makes: string[];
  wins: boolean;
}
/**
 * The boards on one street before the river, with the cards that each seat then held and its equity.
 */
export interface SharedStreet {
  name: "pre-flop" | "flop" | "turn" | "river";
  boards: string[][];
  holes: string[][];
  equities: number[];
  before_swaps: boolean;
}
/**
 * How far a video has got. `done` is the share of its frames.
 */
export interface HighlightsProgress {
  id: string;
  stage: "encoding" | "ready" | "failed";
  done: number;
}
/**
 * The addresses that other devices can use, the viewers' short code, and the viewers' and the stream's keys.
 */
export interface KeysView {
  roots: string[];
  encrypted_roots: string[];
  code: string;
  viewer: string;
  stream: string;
}
/**
 * The switch, the code, and the phones that are waiting or remembered. Only the laptop `can_switch`.
 */
export interface PhonesView {
  on: boolean;
  can_switch: boolean;
  problem: string | null;
  roots: string[];
  code: string;
  requests: PhoneRequest[];
  known: KnownPhone[];
}
/**
 * A phone that the host has confirmed. One that only `deals` has no `player` and no `name`.
 */
export interface KnownPhone {
  id: string;
  player: number | null;
  name: string | null;
  deals: boolean;
  confirmed: number;
}
/**
 * Until a phone `is_confirmed`: tonight's `names` to choose from, and its `request` while that is unanswered.
 */
export interface Introduction {
  revision: number;
  is_confirmed: boolean;
  names: string[];
  request: PhoneRequest | null;
}
/**
 * What a player is still to pay and to be paid, and `why`. Tonight is left out of that while one `holds_chips`.
 */
export interface OwnMoney {
  has_money: boolean;
  currency: Currency;
  bought: number;
  holds_chips: boolean;
  to_pay: PaymentView[];
  to_receive: PaymentView[];
  why: string | null;
}
/**
 * One player's part in the hand being played, or the one to come.
 *
 * `deal` is a name for the current deal, which changes after a misdeal too.
 * The hand is `exposed` if it was reopened after its hole cards had gone on the stream. There is a `turn` only when
 * it is this player's, after so many `actions`.
 */
export interface SeatState {
  revision: number;
  name: string;
  number: number;
  game: Game;
  choices: Game[];
  deal: string;
  playing: boolean;
  wants_cards: boolean;
  has_cards: boolean;
  delay: number;
  exposed: boolean;
  board: string[];
  notice: string;
  currency: Currency;
  chips: SeatChips | null;
  pot: number | null;
  pot_is_about: boolean;
  turn: Turn | null;
  actions: number;
  player: number;
  has_seat: boolean;
  tournament: PublicTournament | null;
}
/**
 * What is `here`, any download that is being opened, and what earlier ones `replaced`.
 *
 * While it `is_reopening`, all this is about to change.
 */
export interface DataView {
  here: Contents;
  arrival: Arrival | null;
  arrival_has_all_here: boolean;
  replaced: Replaced[];
  is_reopening: boolean;
}
/**
 * The days are in ISO form, and `size` is in bytes, without backups. It `is_empty` until a host has used it.
 */
export interface Contents {
  nights: number;
  first_day: string | null;
  last_day: string | null;
  hands: number;
  pictures: number;
  videos: number;
  decks: string[];
  size: number;
  is_empty: boolean;
}
/**
 * A download on its way in. `checked` is the share of it that has been, and `made` is when it was.
 */
export interface Arrival {
  id: string;
  name: string;
  stage: "copying" | "checking" | "ready" | "refused";
  checked: number;
  made: number | null;
  contents: Contents | null;
  refusal: string | null;
}
/**
 * Data that something else took the place of. Its `id` is when, in milliseconds.
 */
export interface Replaced {
  id: number;
  contents: Contents;
}
/**
 * The `sessions` that are past nights, and the `changes` that stand, newest first. `currency` is the usual one.
 */
export interface PastNightsView {
  sessions: number[];
  changes: PastChange[];
  currency: Currency;
}
/**
 * One request that entered some past `nights`, of which the first is on that `day`, or that removed one.
 *
 * An import has the names of its `sources`. `time` is in Unix seconds, and a removal has no `day`.
 */
export interface PastChange {
  request: string;
  time: number;
  nights: number;
  day: string | null;
  sources: string[];
}
export interface PastNightView {
  day: string;
  results: NamedResults;
}
/**
 * A night's results by name, in minor units, or with no `currency` in points. Money should have no `excess`.
 */
export interface NamedResults {
  currency: Currency | null;
  amounts: {
    [k: string]: string;
  };
  excess: number;
}
/**
 * The answer to a request that changed something.
 */
export interface Done {
  revision: number;
}
/**
 * The hand with its bets so far, the seats that cannot have folded, and any pot that was typed on the night.
 */
export interface DraftBets {
  hand: DealerHand;
  stayed: number[];
  entered_pot: number | null;
}
/**
 * How many `hands` there are, how many have each finding, and the first of those that are to be looked at.
 */
export interface HistoriesView {
  hands: number;
  findings: {
    [k: string]: number;
  };
  listed: ListedHand[];
  unlisted: number;
}
/**
 * A hand to look at. `cards` has each board and each hand that was shown.
 */
export interface ListedHand {
  heading: string | null;
  cards: {
    [k: string]: string[];
  };
  winners: string[];
  why: string;
  problems: string[];
  notes: string[];
}
export interface PhotoView {
  id: string;
  verdict: Verdict;
  cards: PhotoCardView[];
  groups: PhotoGroup[];
  grouping_is_sure: boolean;
}
/**
 * What every kind of audit prints: the cards, who won and why, or what must be settled first.
 */
export interface Verdict {
  status: "live" | "ruled" | "needs-review" | "no-showdown" | "void";
  game: string;
  board: string[];
  shown: {
    [k: string]: string[];
  };
  high: string[];
  low: string[];
  problems: string[];
  why: string;
  second_board?: string[];
  third_board?: string[];
}
/**
 * `group` is 0 for the board, a seat's number, or None if it takes no part. One typed in has no `spot`.
 */
export interface PhotoCardView {
  card: string | null;
  group: number | null;
  plays: boolean;
  spot: PhotoPosition | null;
}
/**
 * Where a card lies, in fractions of the photo, and its likeliest names.
 */
export interface PhotoPosition {
  x: number;
  y: number;
  guesses: string[];
}
/**
 * The board or a seat. `cards` are indexes into the photo's list of cards.
 */
export interface PhotoGroup {
  number: number;
  label: string;
  cards: number[];
}
export interface CardsRead {
  cards: string[];
}
export interface DemoAddress {
  address: string;
}
/**
 * It has no names or nights while any of the `choices` is open. It is `done` once it has been carried out.
 */
export interface Preview {
  choices: Choice[];
  notes: string[];
  names: Match[];
  people: string[];
  nights: PreviewNight[];
  done: boolean;
}
/**
 * One decision, which holds for the `files` with those numbers. Until one is `taken`, the host must be asked.
 *
 * `options` gives each possible answer in words. With none, the answer is typed. `why` is the evidence for what was
 * taken, or else what makes the file unclear.
 */
export interface Choice {
  topic: "encoding" | "sheet" | "dates" | "year" | "date" | "decimal" | "result" | "totals" | "unit" | "currency";
  options: {
    [k: string]: string;
  };
  taken: string | null;
  why: string;
  files: number[];
}
/**
 * A name as the files have it, and the `name` of the person it is taken for. With none, it is not a player.
 *
 * Someone who `is_new` may well be the other person that they are `like`.
 */
export interface Match {
  written: string;
  name: string | null;
  is_new: boolean;
  like: string | null;
  nights: number;
}
/**
 * It is `here` if a night with its date and results is. With a `rival`, its `action` may be for the host to say.
 */
export interface PreviewNight {
  key: string;
  day: string;
  results: NamedResults;
  action: ("replace" | "add" | "skip") | "here" | null;
  rival: Rival | null;
}
/**
 * A night that this one may be a changed copy of. One that Feltwatch `kept` itself cannot be replaced.
 */
export interface Rival {
  day: string;
  results: NamedResults;
  source: string;
  kept: boolean;
}
/**
 * With any, the night has not been entered.
 */
export interface Doubts {
  doubts: string[];
}
/**
 * One request. With no `hand`, a hand action is for the hand being played, and some open one.
 */
export interface Command {
  request: string;
  hand?: number | null;
  seen?: Seen | null;
  action:
    | AddCard
    | NameCard
    | RemoveCard
    | SwapCard
    | MarkSeat
    | MoveHand
    | DealIn
    | ChangeGame
    | ChangeRule
    | FlagFault
    | Accept
    | Explain
    | Award
    | Void
    | Book
    | Undo
    | MoveButton
    | FlagHand
    | PassSwap
    | Act
    | ActAround
    | SetPosts
    | DropBetting
    | EnterPots
    | CorrectStack
    | SetBoards
    | CorrectBet
    | AcceptBets
    | Join
    | Leave
    | ChangeSeat
    | SitOut
    | Replace
    | LineUp
    | ChooseGame
    | SetButton
    | NameSeat
    | ConfirmSeats
    | ClearSeat
    | ExchangeNames
    | Rename
    | Merge
    | Unmerge
    | SetAppNames
    | SetStakes
    | ValueColours
    | BuyIn
    | CashOut
    | CountStack
    | ChangeEntry
    | AddSideBet
    | SettleByCount
    | SayWhereChipsAre
    | AssignDifference
    | AddExtra
    | TickPayments
    | RecordPayment
    | ChooseBanker
    | ChooseRounding
    | ChooseHowToSettle
    | SetDate
    | CloseSession
    | AddHouseGame
    | RemoveHouseGame
    | SetRotation
    | OpenTable
    | CloseTable
    | Arrive
    | StartNight
    | StartTournament
    | CancelTournament
    | ChangeTournamentRules
    | SaveTournament
    | DeleteSavedTournament
    | RunClock
    | MoveClock
    | Enter
    | BuyTournamentChips
    | RemovePurchase
    | ChangePurchaseCash
    | CountTournamentStack
    | KnockOutPlayers
    | TakeBackKnockOut
    | GiveBounty
    | MakeDeal
    | DropDeal
    | AcceptAdvice
    | MovePlayer
    | DeclineKnockOut
    | UndoTournamentStep
    | ChooseLeagueFormula
    | AddBets
    | RemoveAddedBets;
}
/**
 * What a page had shown: the last event, the session, and the number of any hand.
 *
 * `page` is the id it gave itself.
 */
export interface Seen {
  seq: number;
  page: string;
  session: number;
  number?: number | null;
}
export interface AddCard {
  do: "add-card";
  place: string;
  card: string;
}
export interface NameCard {
  do: "name-card";
  slot: number;
  card: string;
}
export interface RemoveCard {
  do: "remove-card";
  slot: number;
}
/**
 * Gives up `slot` for `card`; with no card, for the extra one already at the seat.
 */
export interface SwapCard {
  do: "swap-card";
  slot: number;
  card?: string | null;
}
export interface MarkSeat {
  do: "mark";
  seat: number;
  mark: "live" | "folded" | "dead";
}
/**
 * Gives the cards at one seat to another.
 */
export interface MoveHand {
  do: "move-hand";
  seat: number;
  to: number;
}
/**
 * Corrects whether a seat was dealt in.
 *
 * In a game that is full, it was dealt in `instead_of` another: by default, the only one with no cards up.
 */
export interface DealIn {
  do: "deal-in";
  seat: number;
  dealt_in: boolean;
  instead_of?: number | null;
}
export interface ChangeGame {
  do: "game";
  game: string;
}
/**
 * Sets a switch. One that was on `all_night` is set too for the table, and for every hand that asks about it.
 */
export interface ChangeRule {
  do: "rule";
  rule: "turn_swap" | "river_swap" | "point_each" | "discard_first" | "trips_beat_straight";
  on: boolean;
  all_night?: boolean;
}
/**
 * Calls a dealing fault.
 */
export interface FlagFault {
  do: "flag";
  fault: "four-card-flop" | "early-card";
}
/**
 * Lets a problem stand.
 */
export interface Accept {
  do: "accept";
  key: string;
}
/**
 * Picks one of the explanations that the camera has offered. `words` are those that the page showed for it.
 */
export interface Explain {
  do: "explain";
  choice: number;
  words?: string | null;
}
/**
 * Gives the hand to these seats. Between hands that is the last one, if it has no winner, unless it is `new`.
 */
export interface Award {
  do: "award";
  seats: number[];
  new?: boolean;
}
export interface Void {
  do: "void";
}
/**
 * Ends the hand, as clearing the cards would.
 */
export interface Book {
  do: "book";
}
/**
 * Takes back the dealer's last change, provided that it is the `request` named.
 */
export interface Undo {
  do: "undo";
  request?: string | null;
}
export interface MoveButton {
  do: "had-button";
  seat: number;
}
/**
 * Marks the hand to be looked at later.
 */
export interface FlagHand {
  do: "flag-hand";
  on?: boolean;
}
/**
 * A seat passes on the swap of that street. With no `seat`, all do who have yet to swap.
 */
export interface PassSwap {
  do: "pass-swap";
  street: number;
  seat?: number | null;
}
/**
 * One player's turn in the betting. `to` is the total of a bet or raise, and `turn` how many came before.
 */
export interface Act {
  do: "act";
  seat: number;
  action: "fold" | "check" | "call" | "raise";
  to?: string;
  turn?: number | null;
}
/**
 * Everyone who is still to act in this round checks, or calls. `turn` is how many actions came before.
 */
export interface ActAround {
  do: "around";
  action: "check" | "call";
  turn?: number | null;
}
/**
 * Sets this hand's straddles, missed or missing blinds, or bomb pot.
 */
export interface SetPosts {
  do: "posts";
  straddle?: boolean;
  on_the_button?: boolean;
  restraddles?: number;
  no_small_blind?: boolean;
  live?: number[];
  dead?: number[];
  bomb?: string | null;
}
/**
 * Stops entering this hand's bets.
 */
export interface DropBetting {
  do: "drop-betting";
}
/**
 * Enters the pots, in place of any betting entered.
 */
export interface EnterPots {
  do: "pots";
  chip?: string | null;
  piles?: TypedPile[];
  paid?: {
    [k: string]: string;
  };
  dead?: string;
}
export interface TypedPile {
  amount: string;
  seats: number[];
}
/**
 * Corrects what a player began a finished hand with. For the hand being played, count their chips.
 */
export interface CorrectStack {
  do: "stack";
  seat: number;
  amount: string;
}
/**
 * Calls for one board, two or three. Cards that the camera had asked about become the second board's.
 */
export interface SetBoards {
  do: "boards";
  how: "one" | "twice" | "thrice" | "double";
  shared?: (0 | 1 | 3 | 4) | null;
}
/**
 * Says what a seat had in front of it after a `turn`, counted from 0 on each street.
 *
 * A call is as much as the bet that it called, so correcting one corrects that bet, unless the call was `all_in`.
 */
export interface CorrectBet {
  do: "correct-bet";
  street: "pre-flop" | "flop" | "turn" | "river";
  seat: number;
  turn: number;
  to: string;
  all_in?: boolean;
}
/**
 * Says that the camera's account of a finished hand is right.
 *
 * Where every bet is typed, this enters the bets that were not, and so moves the stacks. Otherwise it moves no money.
 */
export interface AcceptBets {
  do: "accept-bets";
}
/**
 * Seats a player.
 */
export interface Join {
  do: "join";
  name: string;
  seat: number;
}
export interface Leave {
  do: "leave";
  player: number;
}
export interface ChangeSeat {
  do: "change-seat";
  player: number;
  seat: number;
}
export interface SitOut {
  do: "sit-out";
  player: number;
  out: boolean;
}
/**
 * Gives a player's seat to someone else. The one who leaves keeps their points and money.
 */
export interface Replace {
  do: "replace";
  player: number;
  name: string;
}
/**
 * The whole table at once: a name or a blank for each seat, and the game. It renames nobody.
 */
export interface LineUp {
  do: "line-up";
  names: string[];
  game: string;
}
/**
 * The game for the hands to come, and its switches if they are to change.
 */
export interface ChooseGame {
  do: "choose-game";
  game: string;
  rules?: HouseRules1 | null;
}
/**
 * The switches that a host can set for any game.
 */
export interface HouseRules1 {
  turn_swap?: boolean;
  river_swap?: boolean;
  point_each?: boolean;
  discard_first?: boolean;
  trips_beat_straight?: boolean;
}
export interface SetButton {
  do: "button";
  seat: number;
}
/**
 * Says who sits in a seat, or at a point of the picture. The hands played there unnamed become theirs.
 */
export interface NameSeat {
  do: "name-seat";
  name: string;
  seat?: number | null;
  at?: [number, number] | null;
}
/**
 * Says that everyone who is offered for a seat does sit there.
 */
export interface ConfirmSeats {
  do: "confirm-seats";
}
/**
 * Says that nobody sits at a place. It comes back if cards are dealt there again.
 *
 * A player who is in the tournament keeps their seat, and is looked for at the next new place.
 */
export interface ClearSeat {
  do: "clear-seat";
  seat: number;
}
/**
 * Says that two seats were named the wrong way round. Tonight's hands in those seats change owners too.
 */
export interface ExchangeNames {
  do: "exchange-names";
  /**
   * @minItems 2
   * @maxItems 2
   */
  seats: [number, number];
}
/**
 * Gives the same person another name, on every night that they have played.
 */
export interface Rename {
  do: "rename";
  player: number;
  name: string;
}
/**
 * Says that a record is the same person as another, whose name they both then have.
 */
export interface Merge {
  do: "merge";
  player: number;
  into: number;
}
/**
 * Makes a merged record a person of its own again, or a named occupant unnamed, with all that is under it.
 */
export interface Unmerge {
  do: "unmerge";
  player: number;
}
/**
 * Says by what name each of some players is paid in a payment app. A blank name is none.
 */
export interface SetAppNames {
  do: "app-names";
  names: {
    /**
     * @minItems 2
     * @maxItems 2
     */
    [k: string]: ["Venmo" | "PayPal" | "Revolut", string];
  };
}
/**
 * Sets what the night is played for. With `colours`, those say what the smallest chip is.
 */
export interface SetStakes {
  do: "stakes";
  played_for?: "points" | "cash" | "tournament";
  entered?: "nothing" | "actions";
  currency?: string;
  chip?: string;
  point_value?: string;
  small_blind?: string;
  big_blind?: string;
  ante?: string;
  big_blind_ante?: boolean;
  limit?: ("fixed" | "pot" | "no") | null;
  raises?: 3 | 4;
  straddle?: boolean;
  small_blind_as_big?: boolean;
  antes_out?: boolean;
  missed_blinds?: boolean;
  seven_deuce?: string;
  high_hand?: string;
  counts_bets?: boolean;
  colours?: {
    /**
     * This interface was referenced by `undefined`'s JSON-Schema definition
     * via the `patternProperty` "^[a-z]{1,12}$".
     */
    [k: string]: string;
  } | null;
}
/**
 * Says what each colour of chip is worth. A blank one is not in use.
 */
export interface ValueColours {
  session?: number | null;
  do: "colours";
  values: {
    /**
     * This interface was referenced by `undefined`'s JSON-Schema definition
     * via the `patternProperty` "^[a-z]{1,12}$".
     */
    [k: string]: string;
  };
}
/**
 * Gives players chips. A `missed` one was made earlier and never entered, so it adds no chips now.
 */
export interface BuyIn {
  session?: number | null;
  do: "buy-in";
  players: number[];
  amount: string;
  paid: boolean;
  missed?: boolean;
}
/**
 * Each player hands in all their chips. In a closed session, it takes the place of one that was struck out.
 *
 * `shown` has the stacks that the page had filled in.
 */
export interface CashOut {
  session?: number | null;
  do: "cash-out";
  amounts: {
    [k: string]: string;
  };
  paid: boolean;
  shown?: {
    [k: string]: number;
  };
}
/**
 * Sets a stack to what was counted. During a hand, that is what the player began it with, without any rebuy.
 */
export interface CountStack {
  do: "count";
  player: number;
  amount: string;
  shown?: number | null;
}
/**
 * Corrects or strikes out one entry in the bank. The cash that went with it changes only if `cash` is given.
 */
export interface ChangeEntry {
  session?: number | null;
  do: "change-entry";
  entry: number;
  amount?: string | null;
  cash?: string | null;
  struck?: boolean | null;
}
/**
 * One player has lost a bet to another. It is paid from their stack, `in_chips`, or else goes on the tab.
 */
export interface AddSideBet {
  session?: number | null;
  do: "side-bet";
  loser: number;
  winner: number;
  amount: string;
  in_chips: boolean;
  note?: string;
}
/**
 * Gives up on the bets of every hand that was booked without them. The counted chips then say who won what.
 */
export interface SettleByCount {
  session?: number | null;
  do: "settle-by-count";
}
/**
 * Says whether what an `amended` hand calls for was paid by chips that `moved`. If not, it goes on the tab.
 */
export interface SayWhereChipsAre {
  do: "amended-chips";
  amended: number;
  moved: boolean;
}
/**
 * Gives the gap between cash-outs and buy-ins to one player, or spreads it over all who played for chips.
 */
export interface AssignDifference {
  session?: number | null;
  do: "assign-difference";
  player?: number | null;
}
/**
 * Adds what is owed `to` someone beside the poker: the rake, a fee from each of `among`, or a cost they share.
 */
export interface AddExtra {
  session?: number | null;
  do: "extra";
  kind: "rake" | "fee" | "cost";
  to: number;
  amount: string;
  among?: number[];
  note?: string;
}
/**
 * Ticks off the payment between two parties on one list of who pays whom, or with no parties all of them.
 */
export interface TickPayments {
  session?: number | null;
  do: "paid";
  plan: string;
  parties?: [number, number] | null;
}
/**
 * Enters a payment of any size, such as a part of one on the list.
 */
export interface RecordPayment {
  session?: number | null;
  do: "payment";
  payer: number;
  payee: number;
  amount: string;
}
export interface ChooseBanker {
  session?: number | null;
  do: "banker";
  player: number;
}
/**
 * Sets the unit that the tab's payments are rounded to. A blank one is exact.
 */
export interface ChooseRounding {
  session?: number | null;
  do: "rounding";
  unit: string;
}
/**
 * Says whether everyone settles with the host, or else in the fewest payments.
 */
export interface ChooseHowToSettle {
  session?: number | null;
  do: "settle-with-host";
  on: boolean;
}
export interface SetDate {
  session?: number | null;
  do: "date";
  day: string;
}
/**
 * Ends the night, once every hand is settled and the books balance.
 */
export interface CloseSession {
  do: "close-session";
}
/**
 * `file` is the text of a house game's file.
 */
export interface AddHouseGame {
  do: "add-game";
  file: string;
}
export interface RemoveHouseGame {
  do: "remove-game";
  game: string;
}
/**
 * Begins a rotation with the next hand. With no games it ends one, and the present game goes on.
 */
export interface SetRotation {
  do: "rotation";
  games?: string[];
  by?: "orbit" | "count" | "button";
  hands?: number;
}
/**
 * Adds an empty table, with the lowest number that is free.
 */
export interface OpenTable {
  do: "open-table";
}
/**
 * Its named players stay in the session, without seats.
 */
export interface CloseTable {
  do: "close-table";
}
/**
 * Says that a player is here tonight, without a seat. One who has a seat gives it up.
 */
export interface Arrive {
  do: "arrive";
  name: string;
}
/**
 * With no `game`, the table keeps its own, or its rotation. With no `buy_in`, nobody is bought in yet.
 *
 * With a `tournament`, everyone enters that instead, and the seats are drawn.
 */
export interface StartNight {
  do: "start-night";
  stakes: SetStakes;
  game?: string | null;
  rules?: HouseRules1 | null;
  names?: string[];
  buy_in?: string;
  paid?: boolean;
  tournament?: NewTournament | null;
}
/**
 * Those who are `on_the_tab` have handed over no cash, even if the others have.
 */
export interface NewTournament {
  rules: TypedRules1;
  on_the_tab?: string[];
}
/**
 * `shares` are percentages, from first place. A blank `unit` rounds no prize.
 */
export interface TypedRules1 {
  name?: string;
  entry: string;
  fee?: string;
  bounty?: string;
  progressive?: boolean;
  stack: string;
  levels: TypedLevel1[];
  big_blind_ante?: boolean;
  entry_ends?: number;
  re_entry?: TypedOffer1 | null;
  rebuy?: TypedOffer1 | null;
  add_on?: TypedOffer1 | null;
  shares?: string[];
  unit?: string;
  seats?: number;
  chips?: string[];
  entered?: "nothing" | "actions";
  plan?: TypedPlan1 | null;
}
/**
 * A level, or a break, whose amounts are ignored.
 */
export interface TypedLevel1 {
  small_blind?: string;
  big_blind?: string;
  ante?: string;
  minutes: number;
  is_break?: boolean;
}
/**
 * A blank price is the entry's, and blank chips are the starting stack. With no `most` there is no limit.
 */
export interface TypedOffer1 {
  price?: string;
  chips?: string;
  most?: number | null;
}
/**
 * What the form proposed the levels from, which is kept only to be offered again.
 *
 * `counts` go with the rules' `chips`, and are empty until the host has described their own case.
 */
export interface TypedPlan1 {
  hours?: string;
  antes?: boolean;
  counts?: string[];
  chips_each?: {
    [k: string]: number;
  };
  is_edited?: boolean;
}
/**
 * Starts one in a night that has begun. Anyone else who sat at one of its tables waits for a seat.
 */
export interface StartTournament {
  rules: TypedRules1;
  on_the_tab?: string[];
  do: "start-tournament";
  names: string[];
  paid?: boolean;
}
/**
 * Gives back every entry, fee and bounty.
 */
export interface CancelTournament {
  do: "cancel-tournament";
}
/**
 * A new price holds for all that has been sold too. Cash that was handed over stays as it was.
 */
export interface ChangeTournamentRules {
  do: "tournament-rules";
  rules: TypedRules1;
}
/**
 * Keeps rules under their name, in place of any that had it. They are checked in the `currency`, or the night's.
 */
export interface SaveTournament {
  do: "save-tournament";
  rules: TypedRules1;
  currency?: string | null;
}
export interface DeleteSavedTournament {
  do: "delete-saved-tournament";
  name: string;
}
/**
 * Starts the clock, pauses it, or lets it go on.
 */
export interface RunClock {
  do: "run-clock";
  running: boolean;
}
/**
 * Goes forward or back to the start of a level or a break, and then adds `seconds` to the time that it has left.
 */
export interface MoveClock {
  do: "move-clock";
  levels?: number;
  seconds?: number;
}
/**
 * A late entry for someone new, and a re-entry for someone who is out. Their seats are drawn.
 */
export interface Enter {
  paid: boolean;
  anyway?: boolean;
  do: "enter";
  names: string[];
}
/**
 * A rebuy or an add-on each. A player who has been put out and then rebuys was never out, and keeps their seat.
 */
export interface BuyTournamentChips {
  paid: boolean;
  anyway?: boolean;
  do: "buy-chips";
  kind: "rebuy" | "add-on";
  players: number[];
}
/**
 * Strikes out an entry, a re-entry, a rebuy or an add-on. Unless its cash was `refunded`, that stays on the tab.
 */
export interface RemovePurchase {
  do: "remove-purchase";
  purchase: number;
  refunded: boolean;
}
/**
 * Corrects what was handed over for a purchase.
 */
export interface ChangePurchaseCash {
  do: "purchase-cash";
  purchase: number;
  cash: string;
}
/**
 * Sets a stack to what was counted, as after a colour-up. During a hand, that is what the player began it with.
 */
export interface CountTournamentStack {
  do: "count-tournament-stack";
  player: number;
  chips: string;
}
/**
 * Puts out those who lost all their chips in one hand. Whoever began it with more places higher.
 *
 * Where no stacks are typed or known, list them from the largest. `with_the_last` says that they went out in the same
 * hand, or the same round of hand for hand, as the last to go out. With no stacks they then tie.
 */
export interface KnockOutPlayers {
  do: "knock-out";
  out: TypedLoser[];
  in_hand?: number | null;
  with_the_last?: boolean;
}
/**
 * A player who is out, those who put them out, and the `stack` that they began the hand with.
 *
 * Where stacks are not known, one who `ties` began it with the same as the player listed before.
 */
export interface TypedLoser {
  player: number;
  by?: number[];
  stack?: string;
  ties?: boolean;
}
/**
 * Says that a player did not go out then. If they have re-entered since, that is struck out.
 */
export interface TakeBackKnockOut {
  do: "take-back-knock-out";
  knock_out: number;
}
/**
 * Says who put a player out. Several split the bounty.
 */
export interface GiveBounty {
  do: "give-bounty";
  knock_out: number;
  by: number[];
}
/**
 * Shares the prizes that remain. If something is `left`, play goes on for it and for the places.
 *
 * Otherwise it ends the tournament: the places go by the stacks, and each player takes their own bounty. The `amounts`
 * are for a deal that is `agreed` in some other way than by ICM or by chips.
 */
export interface MakeDeal {
  do: "make-deal";
  method: "icm" | "chips" | "agreed";
  stacks: {
    [k: string]: string;
  };
  left?: string;
  unit?: string;
  amounts?: {
    [k: string]: string;
  };
}
/**
 * Goes back to playing for the prizes.
 */
export interface DropDeal {
  do: "drop-deal";
}
/**
 * Does what the advice with that `key` says. The host may name another `table` to break, or to be the final one.
 *
 * A player who is in a hand finishes it, and is dealt in at their new table after that.
 */
export interface AcceptAdvice {
  do: "accept-advice";
  key: string;
  table?: number | null;
}
/**
 * Moves a player whom the host picks. With no `seat`, they take the empty one that has the big blind soonest.
 */
export interface MovePlayer {
  do: "move-player";
  player: number;
  table: number;
  seat?: number | null;
}
/**
 * Says that players still had chips after that hand, so they are not asked about again until they play another.
 */
export interface DeclineKnockOut {
  do: "still-in";
  players: number[];
  after_hand: number;
}
/**
 * Takes back the tournament's last change, provided that it is the `request` named.
 */
export interface UndoTournamentStep {
  do: "undo-tournament";
  request?: string | null;
}
/**
 * It holds for every tournament, past ones included.
 */
export interface ChooseLeagueFormula {
  do: "league-formula";
  formula: "outlasted" | "square-root" | "neau" | "top-ten";
}
/**
 * Gives a finished hand its bets, in place of any that were added before. Amounts arrive as typed.
 *
 * `stacks` are by seat, as the hand began. `taps` are the actions with which a dealer would have entered the bets.
 */
export interface AddBets {
  do: "add-bets";
  small_blind: string;
  big_blind: string;
  ante?: string;
  big_blind_ante?: boolean;
  limit?: ("fixed" | "pot" | "no") | null;
  button: number;
  stacks: {
    [k: string]: string;
  };
  taps?: (Act | ActAround | SetPosts | MarkSeat)[];
}
export interface RemoveAddedBets {
  do: "remove-added-bets";
}
export interface PauseRequest {
  paused: boolean;
}
export interface DismissRequest {
  trouble: "saving" | "disk" | "backup" | "folder" | "set-up" | "moved" | "unfollowed";
}
export interface NamePhotoCard {
  do: "name";
  index: number;
  card: string;
}
/**
 * With no `group`, the card takes no part.
 */
export interface MovePhotoCard {
  do: "move";
  index: number;
  group: number | null;
}
export interface AddPhotoCard {
  do: "add";
  card: string;
  group: number;
}
export interface LeaveGroupOut {
  do: "leave-out";
  group: number;
}
export interface MakeGroupTheBoard {
  do: "board";
  group: number;
}
export interface SetPhotoGame {
  do: "game";
  game: string;
}
export interface ConfirmGrouping {
  do: "confirm";
}
export interface BeginVideoRequest {
  name: string;
  size: number;
  game: string;
  rules: HouseRules1;
}
export interface StopVideoRequest {
  stop: true;
}
export interface SetControlsRequest {
  controls: Controls1;
}
/**
 * The host's settings for a webcam.
 */
export interface Controls1 {
  backend?: string | null;
  size?: "largest" | "1080p" | "720p";
  focus?: number | "auto" | null;
  exposure?: number | "auto" | null;
}
export interface StillOpenRequest {
  open: true;
}
export interface SetSourceRequest {
  source: string | null;
}
export interface FlipRequest {
  flipped: boolean;
}
export interface ChooseDeckRequest {
  deck: string | null;
}
export interface FinishSetUpRequest {
  trial: boolean;
}
export interface UnpairCameraRequest {
  pair: "another" | "none";
}
export interface SetLookRequest {
  look: {
    [k: string]: string;
  };
}
export interface SetDelayRequest {
  delay: number;
}
export interface SetHiddenRequest {
  hidden: boolean;
}
export interface SetMoneyRequest {
  money: boolean;
}
export interface SetBrandingRequest {
  title: string;
  accent: string;
  backdrop: string;
}
export interface RemovePictureRequest {
  player: number | null;
}
export interface StopHighlightsRequest {
  stop: true;
}
export interface JoinRequest {
  code: string;
}
export interface RenewKeyRequest {
  renew: "viewer" | "stream";
}
export interface SwitchPhonesRequest {
  on: boolean;
}
export interface AnswerAPhoneRequest {
  phone: string;
  confirm: boolean;
}
export interface LetAPhoneDealRequest {
  phone: string;
  deals: boolean;
}
export interface ForgetAPhoneRequest {
  phone: string;
}
export interface IntroduceRequest {
  name: string | null;
  deals: boolean;
}
export interface SendHoleCardsRequest {
  deal: string;
  cards: string;
}
export interface WithdrawRequest {
  on_the_stream: false;
}
export interface BetRequest {
  request: string;
  number: number;
  turn: number;
  action: "fold" | "check" | "call" | "raise";
  to?: string;
}
export interface ChooseGameRequest {
  request: string;
  number: number;
  game: string;
}
export interface RankSplitRequest {
  cards: string;
}
export interface BeginArrivalRequest {
  name: string;
  size: number;
}
export interface DecideOnArrivalRequest {
  do: "use" | "drop";
}
export interface DecideOnReplacedRequest {
  replaced: number;
  do: "bring-back" | "delete";
}
export interface OpenDemoRequest {
  start: true;
}
/**
 * Unless it is `confirmed`, nothing changes. `names` is as `Names` takes it.
 *
 * `same_day` says what to do with each night that has a `rival`, by its key, or under "" with all of them.
 */
export interface Import {
  /**
   * @minItems 1
   * @maxItems 1000
   */
  files: [File, ...File[]];
  names?: {
    [k: string]: string;
  };
  same_day?: {
    [k: string]: "replace" | "add" | "skip";
  };
  confirmed?: boolean;
}
export interface File {
  name: string;
  content: string;
  answers?: {
    [k: string]: string;
  };
}
export interface EnterPastNightRequest {
  request: string;
  night: TypedNight;
  anyway?: boolean;
}
/**
 * It goes in place of the past night with that `session`, if it has one. With no `currency`, it is in points.
 */
export interface TypedNight {
  day: string;
  currency: string | null;
  /**
   * @maxItems 200
   */
  results: TypedResult[];
  session?: number | null;
}
/**
 * A minus before the `amount` also says that it was `lost`.
 */
export interface TypedResult {
  name: string;
  amount: string;
  lost?: boolean;
}
export interface RemovePastNightRequest {
  session: number;
}
export interface UndoPastNightsRequest {
  request: string;
}
