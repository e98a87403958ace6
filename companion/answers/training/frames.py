"""The words that people put around a question. "@" stands for the phrasing, and (a/b) is a choice."""

Frames = tuple[str, ...]

PEOPLE = (
    *(f"my {person}" for person in ("brother", "sister", "dad", "mum", "mom", "wife", "husband", "son", "daughter")),
    *(f"my {person}" for person in ("uncle", "aunt", "friend", "cousin", "neighbour", "nephew", "mother in law")),
    *("grandma", "grandpa", "dad", "mummy", "nana", "Tom", "Priya", "Sam", "Maria", "someone here", "he", "she"),
)
_SAYS = "{who} (says/says/said/reckons/thinks/claims/insists/told me/is saying/swears/keeps saying)"
_RIGHT = "(is that right/is that true/is he right/is she right/true/is that correct/really/is that so/is that the rule)"

AS_WRITTEN: Frames = ("@",)

#: Around an action, such as "swap a dead card". The answer is yes if it is allowed.
MAY_I: Frames = (
    *["(can/can/may/could) I @"] * 5,
    *["(can you/can we/can a player/can someone/can they/can he) @"] * 3,
    "(am I/are you/are we) (allowed/permitted/able) to @",
    "(am I/are you/are we) allowed to @",
    "is it (ok/legal/allowed/fine/possible/alright/fair/within the rules) to @",
    "is it (ok/alright/allowed/legal) if I @",
    "do the rules (let me/allow me to) @",
    "do I get to @",
    "I (want to/would like to/was going to/am about to) @. (can I/is that ok/is that allowed/allowed/is that legal)",
    "{who} (wants to/is trying to/tried to) @. (is that allowed/can they do that/is that legal/can he/can she do that)",
    "(ok to/allowed to/legal to) @",
    "@, (allowed/ok/legal/yes or no/is that a thing)",
    f"{_SAYS} (I/you) can @. {_RIGHT}",
    f"{_SAYS} (I/you) can't @. (can I/but can I/am I allowed to)",
    "(I can/we can/I am allowed to/it is allowed to/it is possible to/one may) @",
    "(am I free to/am I entitled to/is one permitted to/might I/would it be in order to/is a player at liberty to) @",
    "(kindly tell/please tell/please confirm) (whether/if) (I/we/one) can @",
    "what if I @, is that (ok/allowed/fine)",
    "(so I can/I can/you can) @, (right/yes/correct/can't I)",
    "(is it true/am I right) that you can @",
    "(I was wondering/I need to know/tell me/not sure) (if/whether) I can @",
)
#: Around an action that `grammar.told` has put in the past. The answer is yes if it is allowed.
DID: Frames = (
    "{who} (just/then/went and///) @. (is/was) that (allowed/ok/legal/alright/permitted/within the rules)",
    "{who} @(/ and we all objected/ and I thought it odd/ and now we're arguing). (can/could/may) (he/she) do that",
    "(last turn/a minute ago/earlier/just now) {who} @. (was she entitled to/was he allowed to/is it allowed/allowed)",
    "{who} @ and (says/insists/reckons) it's (fine/allowed/in the rules). (is it/is he right/is she right)",
)
#: The answer is yes if the action is forbidden.
MAY_I_NOT: Frames = (
    "is it (illegal/against the rules/cheating/forbidden/a foul/wrong) to @",
    "is there a rule (against trying to/that says I can't/saying you can't) @",
    "(am I/are you) forbidden to @",
    f"{_SAYS} (I can't/you can't/you're not allowed to/it's illegal to/it's cheating to) @. {_RIGHT}",
    f"{_SAYS} (I can't/you can't/I'm not allowed to) @. {_RIGHT}",
    "is it true (that you/you/that I/I) (can't/can never) @",
    "(so I/I/you) can't @, is that (right/correct/true)",
    "would I be breaking the rules if I @",
)
#: The answer is yes if the action is required.
MUST_I: Frames = (
    *["do (I/you/we) (have to/need to/really have to) @"] * 3,
    "(must I/must you/should I/should we) @",
    "am I (supposed/meant/required/obliged/forced) to @",
    "is it (compulsory/mandatory/required/necessary) to @",
    f"{_SAYS} (I/you) (have to/must) @. {_RIGHT}",
    "(I/you) have to @, right",
    "(is one obliged to/ought I to/have I got to/need I/I must/it is compulsory to/does everybody have to) @",
)
#: The answer is yes if the action may be left undone.
NEED_I_NOT: Frames = (
    "is it (ok/fine/allowed) (not to/if I don't) @",
    "can I (choose not to/just not/refuse to) @",
    "is it optional to @",
    f"{_SAYS} (I/you) don't (have/need) to @. {_RIGHT}",
)
#: Tidying turns a denial round before one of these tags, so only an assertion takes them.
AGREED = "(so @/@)(, right/, right/, correct/, yes/, yeah/, na/, no/, is it/, isn't it/ right/)"
#: Around a statement. The answer is yes if it is true.
IS_IT_SO: Frames = (
    *[f"{_SAYS} @. {_RIGHT}"] * 3,
    *["is it (true/right/correct/the case) that @"] * 2,
    *[AGREED] * 3,
    "(so @/@), (true/is that right)",
    "(true or false/yes or no), @",
    "@, (true or false/yes or no)",
    f"(I think/I thought/I heard/I read that/we always play that/I was told/I'm pretty sure) @. {_RIGHT}",
    "(I think/I say/I reckon) @. am I right",
    "am I right (that/in thinking) @",
    "(does the sheet say/do the rules say/can you confirm) (that @/@)",
)

#: Words before and after a question that change nothing.
OPENERS: Frames = (
    "(hey/hi/ok/okay/so/um/uh/erm/wait/hang on/hold on/sorry/right/well/please/and/but/oh/hmm/yo)",
    "(um/uh/ok/so/wait) (so/like/wait/um)",
    "(quick question/question/rules question/just checking/one more thing/remind me/help/just to be sure/be honest)",
    "(hey/ok/excuse me) (tablet/computer/app/referee)",
    "(settle an argument/settle this for us/settle a bet/we're having a row about this/we can't agree)",
    "(in Sequence/in this game/according to the rules/officially/by the official rules/in the board game Sequence)",
    "{who} and I (are arguing/disagree/can't agree/were wondering)",
    "{who} (wants to know/is asking/asked/isn't sure)",
    "(sorry if this is a silly question/this might be obvious/I always forget this/I should know this) but",
    "(we haven't played in ages/we lost the instructions/it's been years/the leaflet is missing/I can't remember)",
    "(we're in the middle of a game/we're playing at the cabin/it's game night/we just opened the box) and I wondered",
    "(this came up last night/things are getting heated here/before I do something stupid/nobody here knows)",
    "(can you tell me/do you know/I'd like to know/could you check/does anyone know)",
)
#: Scene-setting that speaks of the game, but isn't what is asked about.
SCENES: Frames = (
    "(we were an hour in/it was nearly the end/it's our first game/we're halfway through/it's a close game)",
    "(I'm losing badly/we're winning/{who} is in a sulk/{who} always wins/I'm blue/we're green/it's my go)",
    "(we were playing after dinner/we had the neighbours round/I'm playing with my grandson/{who} taught us this)",
    "(something odd happened/this just happened/here's the situation/so here's the thing/listen to this)",
)
#: A sentence of story before a question about the position. A side in it is not the one asked about.
STORIES: Frames = (
    "({X}/{who}) (went to make tea/is on the phone/has gone to the loo/is sulking/won't stop humming/is getting tired)",
    "(I/we) (just got back/nodded off/wasn't looking/lost track/can't see/haven't got my glasses/got distracted)",
    "(the dog barked/the doorbell went/dinner's nearly ready/it's getting late/the pizza's here/the baby woke up)",
    "(we've been playing for ages/the kids are arguing/this is tense/that was quick/what a mess/it's nearly bedtime)",
    "({X}/{who}) (is looking smug/keeps grinning/wants to know/is asking/doesn't believe me/is taking forever)",
    "I (was in the kitchen/had to answer the door/popped out/was feeding the cat) (for a minute/and missed a bit/)",
    "(before I play/before we go on/just so I know/for the record/while {X} is thinking/looking at the board)",
    "{X} (has been going on about it/just sat down/is counting on her fingers/says I wasn't watching/spilt the juice)",
    "(I've been away from the table/somebody's arm is in the way/my eyes aren't what they were/we stopped for cake)",
    "(we're having an argument here/there's a lot going on/I was out for ten minutes/it's been a long night)",
    "({X}/{who}) (needs to leave soon/has to go to bed/is in a hurry/has had too much wine/thinks it's hilarious)",
    "({X}/{who}) (dropped a card/knocked the chips over/spilt tea on the table/trod on the box) (bless her/again/)",
    "(we've had to stop twice/the cat walked across the table/someone bumped the lamp/the phone keeps ringing)",
    "(I can never keep up with this game/it's hard to see from this end/I'm only half watching/I've got a headache)",
    "({X}/{who}) and I (can't agree/have a bet on/were chatting/got talking about holidays) (and lost our place/)",
    "I (went to let the dog out/was putting the baby down/was talking to {who}/had a call from work) (for a bit/)",
    "(we started after lunch/the rain's set in/it's the last game before bed/we're playing for the washing up)",
    "({X}/{who}) (shuffled badly/has been lucky all night/moans about every hand/never remembers to pick up)",
    "(I'm/we're/I am playing/we are/my colour is/our chips are/we're the/I'm with/I'm on) {Ic}",
)
#: Whom the asker says they are, before a question with "I" or "we" in it.
ASKERS: Frames = (STORIES[-1], STORIES[-1], "(I'm/it's/this is) {In}", "{Ic} here")
#: Around a statement about the position. "@" is its assertion, "!" its denial, and "%" the verb of a tag.
CHECKING: Frames = (
    "(so @/@/@)(, right/, right/, yeah/, yes/, correct/, %n't (it/he/they)/ then/?)",
    "(so !/!)(, right/, % (it/he/she/they)/, % (it/he/she/they))",
    f"({{X}}/{{who}}) (says/reckons/thinks/claims) @. {_RIGHT}",
    "(is it true that/am I right that/can you confirm/do you reckon/would you say/does it look like) @",
    "(tell me/check/can you see/can you tell me/I wonder/do you know/I can't tell/I'd like to know) (if/whether) @",
    "(I think/I thought/looks like/I reckon) @. (am I right/is that right/true)",
)
#: Around the same, said of "he" or "she". "@" is the statement, and "%" the question.
OF_SOMEONE: Frames = (
    "{Wn} (says/reckons/thinks/insists/claims/keeps saying) @. (is that right/is he/is she/has he/does she/true)",
    "{Wn} (is looking pleased/has gone quiet/wants to know/isn't sure/is grinning/has lost track/is asking). %",
)
#: After a question about the position.
JUST_NOW: Frames = (
    "(now/right now/at the moment/at this point/then/currently/in this game/as it stands/here/atm/already/yet"
    "/by any chance/at all/as things stand/at present)",
)
#: What stands for a slot. A name is always "Sam".
_COLOUR = "(blue/green/blue/green/red)"
_AREAS = (
    "(in/on/along) the (top/bottom) row/(in/down) the (left/right) column/(along/across) the (top/bottom)"
    "/down the (left/right) side/(at/near) the (top/bottom)/on the (left/right)/in the middle/in row (2/3/seven/9)"
    "/in the (top/bottom) (left/right)(/ corner)/in the (third/fifth) (row/column)/on the edge"
)
FILLS = {
    "party": f"({_COLOUR}/{_COLOUR}/{_COLOUR}/{_COLOUR}/Sam/Sam/Sam/Sam/we/we/I/I/they/the {_COLOUR} (team/side)"
    f"/(the {_COLOUR}s/team {_COLOUR}/Sam's team/our team/my team/the other team/the other side/the other lot"
    "/Sam's side))",
    "c": _COLOUR,
    "n": "(Sam/Sam/Sam/Sam/Sam/I)",
    "p": f"(Sam/Sam/Sam/{_COLOUR})",
    "area": f"({_AREAS}/(next to/by) the corner/up top)",
    "line_area": f"({_AREAS})",
    "way": "(diagonal/horizontal/vertical)",
    "wayly": "(diagonally/across/down/up and down/horizontally/vertically)",
    "corner": "(a corner/a corner/the corner/any corner/one of the corners/the (top/bottom) (left/right) corner)",
    "B": "(more than/at least/over/fewer than/less than/exactly/only)",
    "colour": _COLOUR,
    "side": f"({_COLOUR}/Sam)",
    "card": "queen of hearts",
    "who": f"({'/'.join(PEOPLE)})",
}
#: Whom a question may name though the table doesn't know them.
STRANGERS = (
    "(grandma/grandad/mum/dad/nan/auntie/mummy/Tom/Maria/Gerald/Priya/Dave/Sam/Olivia/Keith/Ahmed/Lucy/Chen/Bob/Helen"
    "/Jake/Sophie/Ravi/Emma/Pete/Anna/yellow/George/Kate/Marco/Fiona/Joe)"
)
#: As `SCENES`, with a head count, which must not make it a question about how many can play.
COMPANY: Frames = (
    "(it's/there's) (only/just) (me and {who}/{who} and me/the two of us)",
    "(there are {P} of us/we're {P} tonight/{P} of us are playing/we're playing in {T} teams/{P} player game)",
)
CLOSERS: Frames = (
    "(dear/love/pet/mate/sir/ji)",
    "(please/thanks/thank you/lol/then/again/though/exactly/actually/anyway/here/btw)",
    "(in Sequence/in this game/according to the rules/officially/by the rules)",
    ", (we can't agree/I can never remember/just checking/we're arguing about it/{who} wants to know/I'm confused)",
)
FILLERS = ("um", "uh", "like", "actually", "really", "er", "basically", "normally", "literally", "maybe", "ever")
#: Only after a question that takes yes or no.
YES_NO_CLOSERS: Frames = ("(or not/or no/or what)", ", yes or no")

#: Other words for the game's things. A capital S keeps the game's name out of it.
SYNONYMS = {
    "one-eyed jack": (
        "(sideways jack/jack with one eye/one eye jack/anti-wild/anti-wild jack/one-eyed/remove jack/one eyed J)"
    ),
    "two-eyed jack": "(jack with two eyes/two eye jack/2 eyed jack/wild jack/two-eyed/jack with 2 eyes/two eyed J)",
    "one-eyed jacks": "(jacks with one eye/1 eyed jacks/anti-wilds/one-eyed ones/removal jacks)",
    "two-eyed jacks": "(jacks with two eyes/2 eyed jacks/two-eyed ones/jacks with both eyes)",
    "chip": "(token/counter/piece/marker/token/counter/piece/disc/checker/coin/thingy/tile/peg)",
    "chips": "(tokens/counters/pieces/markers/tokens/counters/pieces/discs/checkers/coins/thingies/tiles)",
    "sequence": "(line/run/row/line/run/five in a row/line of five)",
    "sequences": "(lines/runs/rows)",
    "space": "(spot/square/place/slot/cell/box)",
    "spaces": "(spots/squares/places/slots/pictures)",
    "spot": "(space/square/place)",
    "spots": "(spaces/squares/places)",
    "players": "(people/persons/ppl/folks)",
    "people": "(players/ppl/friends)",
    "teams": "(sides/groups)",
    "partner": "(teammate/team mate/team member)",
    "teammate": "(partner/team mate/buddy)",
    "my turn": "(my go/my go/my chance/my move)",
    "opponent's": "(enemy's/other player's/rival's/other team's)",
    "my opponent": "(the other team/the other player/{who})",
    "the other team": "(my opponent/the other side/the opposition)",
    "remove": "(take off/take away/knock off/pull off/kick off/take/steal/lift)",
    "removed": "(taken off/took off/knocked off/took away)",
    "swap": "(exchange/trade/trade in/switch/change/turn in/replace/ditch)",
    "draw a card": "(pick up/pick up a card/take a card/grab a new card/pick a card)",
    "to draw": "(to pick up/to take a card/to pick up a card/to grab a card)",
    "deck": "(draw pile/pack/draw deck/stock/pickup pile)",
    "completed": "(finished/complete/done/full)",
    "finished": "(completed/complete)",
    "corner": "(corner space/corner square/free corner/free space/corner spot)",
    "corners": "(corner spaces/corner squares/free corners/free spaces/corner bits)",
    "covered": "(taken/occupied/filled/blocked/full)",
    "open": "(empty/free/vacant)",
    "in a row": "(in a line/in line/lined up/in a straight line)",
    "dead card": "(unplayable card/useless card/blocked card/dud card/dead one)",
    "forgot": "(didn't remember/forgot/failed)",
    "can I": "(can you/may I/am I allowed to/can we/could I/is it ok to)",
    "can we": "(can you/are we allowed to/could we/is it possible to)",
    "do I": "(do you/do we)",
    "do we": "(do you/do I)",
    "how many": "(how much/what number of)",
    "right away": "(straight away/immediately/at once/instantly)",
    "line": "(row/run/sequence/string)",
    "lines": "(rows/runs/sequences)",
    "piece": "(chip/counter/token)",
    "pieces": "(chips/counters/tokens)",
    "square": "(space/spot/place)",
    "squares": "(spaces/spots/places)",
    "my go": "my turn",
    "pick up": "(draw/take a card/draw a card)",
    "picked up": "(drawn/taken a card)",
    "discards": "(used cards/played cards/thrown away cards/discard piles/old cards)",
    "runs out": "(is gone/is used up/runs dry/is finished/is empty/ends)",
    "table talk": "(coaching/hinting/helping a teammate/talking to your partner)",
    "coaching": "(table talk/giving hints/tipping off a partner)",
    "penalty": "(punishment/forfeit/consequence)",
    "opponent": "(enemy/rival/other player)",
    "allowed": "(ok/legal/permitted/alright)",
    "have to": "(need to/have to/got to)",
    "turn": "(go/turn/move)",
    "board": "(game board/mat/grid)",
    "hint": "(tip/clue/nudge)",
    "teach": "(explain/show/introduce)",
    "safe": "(protected/locked/secure)",
    "reuse": "(use again/borrow/recycle/share)",
    "cards each": "(cards apiece/cards per person/cards a head)",
    "diagonal": "(slanted/slanty/crossways/sloping)",
    "she": "he",
    "he": "she",
    "their": "(his/her/my opponent's/the other team's)",
    "kids": "(children/little ones/grandkids)",
    "in the lead": "(out in front/ahead/leading the way)",
    "a sequence": "(a full five/a proper line/a complete run/a set of five/a finished row/a chain/a streak of five)",
    "made": "(built/formed/put together/strung together/managed/racked up/chalked up/landed/nailed)",
    "take": "(nab/swipe/snatch/capture/whip off/pick off/boot off/pluck/grab/get/dislodge/eliminate/go after)",
    "ahead": "(in front/in the lead/on top)",
    "locked": "(locked in/locked down/fixed/set in stone)",
    "has got": "has",
    "yet": "(already/so far/by now)",
    "beginners": "(new players/newbies/newcomers/first timers)",
}
