import pytest

from companion.answers import Topic, answer, rule_for, rule_for_warning, rulebook, suggestions
from companion.game import Colour, Game, Remove, Space, parse_record

DIAGRAMS = [page.diagram for page in rulebook() if page.diagram]


def test_every_topic_has_its_rule():
    assert {rule.topic for rule in rulebook()} == set(Topic) - {Topic.OFF_TOPIC}
    assert rule_for(Topic.OFF_TOPIC) is None


@pytest.mark.parametrize("diagram", DIAGRAMS)
def test_a_diagram_shows_what_the_scorer_would_count_inside_its_frame(diagram):
    scored = Game(Colour, diagram.chips).sequences
    assert {(line.colour, frozenset(line.spaces)) for line in diagram.sequences} == {
        (line.colour, frozenset(line.spaces)) for line in scored
    }
    for space in (*diagram.chips, *diagram.lit, *diagram.barred):
        assert diagram.first.row <= space.row <= diagram.last.row
        assert diagram.first.column <= space.column <= diagram.last.column


@pytest.mark.parametrize(
    ("code", "topic"),
    [
        ("out_of_turn", Topic.TURN_ORDER),
        ("locked_chip_removed", Topic.LOCKED_SEQUENCE),
        ("own_chip_removed", Topic.ONE_EYED_JACK),
        ("chip_on_corner", Topic.CORNERS),
        ("chip_replaced", Topic.ONE_EYED_JACK),
        ("colour_not_in_play", Topic.COLOURS),
    ],
)
def test_each_warning_links_to_its_rule(code, topic):
    assert rule_for_warning(code).topic is topic
    assert suggestions(Game(), warning=code)[0] in rule_for(topic).questions


def test_suggestions_fit_the_moment(game):
    moments = [suggestions(), suggestions(game)]
    assert "Who goes first?" in moments[0]
    assert "Can both sides use the same corner?" in moments[1]
    game.push(Remove(Colour.GREEN, Space.parse("D9")))
    moments.append(suggestions(game))
    assert "one-eyed Jack" in moments[2][0]
    moments.append(suggestions(parse_record("start: blue B3 C3 D3 F3 G3\nblue E3").game))
    assert "Which five" in moments[3][0]
    assert all(answer(question, game).sure for moment in moments for question in moment)
