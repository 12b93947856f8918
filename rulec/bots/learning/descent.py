"""Gathers which way a network's weights should go, and moves them.

Each row takes steps of about one size (RMSProp), as if its input had a mean of 0 and a spread of
1. The inputs themselves stay as they are, so a network that plays needs only its weights.
"""

from __future__ import annotations

from math import sqrt

from attrs import define

from rulec.bots.learning.policy import BIAS, OUTPUT, Network
from rulec.bots.learning.senses import Inputs
from rulec_interpreter.runtime.driver import LUCK_MODULUS, next_luck
from rulec_interpreter.runtime.vectors import WIDTH, add_scaled, clear, dot, where_positive

_MEMORY = 0.99
_TINY = 1e-12
_FIRST_WEIGHTS = 0.1


@define
class Student:
    """The lists go by row. Those that `fade` are running sums, and `steps` is such a sum of 1s.

    Only the first `centred` rows have their means taken off.
    """

    network: Network
    centred: int
    hidden_power: list[float]
    direct_power: list[float]
    steps: list[float]
    uses: list[float]
    sums: list[float]
    squares: list[float]


@define
class Lesson:
    """What has been gathered since the last step. `rows` lists those that have `uses`."""

    slopes: Network
    rows: list[int]
    count: int
    uses: list[float]
    sums: list[float]
    squares: list[float]


def new_student(rows: int, centred: int) -> Student:
    zeros = [0.0] * rows
    network = Network([0.0] * (rows * WIDTH), zeros[:])
    return Student(network, centred, zeros[:], zeros[:], zeros[:], zeros[:], zeros[:], zeros[:])


def copied(old: Student) -> Student:
    return Student(
        Network(old.network.hidden[:], old.network.direct[:]),
        old.centred,
        old.hidden_power[:],
        old.direct_power[:],
        old.steps[:],
        old.uses[:],
        old.sums[:],
        old.squares[:],
    )


def new_lesson(student: Student) -> Lesson:
    rows = len(student.uses)
    zeros = [0.0] * rows
    slopes = Network([0.0] * (rows * WIDTH), zeros[:])
    return Lesson(slopes, [0] * rows, 0, zeros[:], zeros[:], zeros[:])


def back_through(
    lesson: Lesson, network: Network, layers: list[float], at: int, slope: float
) -> None:
    """Notes the slope of one output. Its layer then holds the slopes of the hidden sums."""
    add_scaled(lesson.slopes.hidden, OUTPUT * WIDTH, layers, at, slope)
    where_positive(layers, at, network.hidden, OUTPUT * WIDTH, slope)


def note_position(lesson: Lesson, inputs: Inputs, layer: list[float], slope: float) -> None:
    add_scaled(lesson.slopes.hidden, BIAS * WIDTH, layer, 0, 1.0)
    lesson.slopes.direct[BIAS] += slope
    lesson.uses[BIAS] += 1.0
    note(lesson, inputs, layer, 0, slope)


def note(lesson: Lesson, inputs: Inputs, layers: list[float], at: int, slope: float) -> None:
    hidden, direct = lesson.slopes.hidden, lesson.slopes.direct
    uses, sums, squares = lesson.uses, lesson.sums, lesson.squares
    rows, values = inputs.rows, inputs.values
    for index in range(len(rows)):
        row, value = rows[index], values[index]
        add_scaled(hidden, row * WIDTH, layers, at, value)
        direct[row] += slope * value
        if uses[row] == 0.0:
            lesson.rows[lesson.count] = row
            lesson.count += 1
        uses[row] += 1.0
        sums[row] += value
        squares[row] += value * value


def take_step(student: Student, lesson: Lesson, rate: float) -> None:
    """Learns the lesson, and leaves it blank."""
    slopes = lesson.slopes
    positions = max(lesson.uses[BIAS], 1.0)
    for index in range(lesson.count):
        row = lesson.rows[index]
        is_centred = row < student.centred
        count = positions if is_centred else lesson.uses[row]
        student.uses[row] = student.uses[row] * _MEMORY + count
        student.sums[row] = student.sums[row] * _MEMORY + lesson.sums[row]
        student.squares[row] = student.squares[row] * _MEMORY + lesson.squares[row]
        lesson.uses[row] = lesson.sums[row] = lesson.squares[row] = 0.0
        mean = _mean(student, row)
        if is_centred:
            add_scaled(slopes.hidden, row * WIDTH, slopes.hidden, BIAS * WIDTH, -mean)
            slopes.direct[row] -= mean * slopes.direct[BIAS]
        _move(student, slopes, row, rate / _spread(student, row), mean)
    _move(student, slopes, BIAS, rate, 0.0)
    _move(student, slopes, OUTPUT, rate, 0.0)
    lesson.count, lesson.uses[BIAS] = 0, 0.0


def _mean(student: Student, row: int) -> float:
    return student.sums[row] / student.uses[row] if row < student.centred else 0.0


def _spread(student: Student, row: int) -> float:
    mean = _mean(student, row)
    return sqrt(max(student.squares[row] / student.uses[row] - mean * mean, 1.0))


def _move(student: Student, slopes: Network, row: int, rate: float, mean: float) -> None:
    network, at, slope = student.network, row * WIDTH, slopes.direct[row]
    power = dot(slopes.hidden, at, slopes.hidden, at) / WIDTH
    steps = student.steps[row] = student.steps[row] * _MEMORY + 1.0
    student.hidden_power[row] = student.hidden_power[row] * _MEMORY + power
    student.direct_power[row] = student.direct_power[row] * _MEMORY + slope * slope
    hidden = rate / sqrt(student.hidden_power[row] / steps + _TINY)
    direct = rate * slope / sqrt(student.direct_power[row] / steps + _TINY)
    add_scaled(network.hidden, at, slopes.hidden, at, hidden)
    network.direct[row] += direct
    add_scaled(network.hidden, BIAS * WIDTH, slopes.hidden, at, -mean * hidden)
    network.direct[BIAS] -= mean * direct
    clear(slopes.hidden, at)
    slopes.direct[row] = 0.0


def scatter(student: Student, luck: int) -> None:
    """Gives chance weights to the rows that have been met, so that the hidden sums differ."""
    hidden = student.network.hidden
    for row in range(OUTPUT, len(student.uses)):
        if row == OUTPUT or student.uses[row] > 0.0:
            size, mean = _FIRST_WEIGHTS, 0.0
            if row != OUTPUT:
                size, mean = size / _spread(student, row), _mean(student, row)
            for at in range(WIDTH):
                luck = next_luck(luck)
                weight = hidden[row * WIDTH + at] = size * (2 * luck / LUCK_MODULUS - 1)
                hidden[BIAS * WIDTH + at] -= mean * weight
