"""Who is like whom, and how many children each species may have."""

import numpy as np

from course_lib.evolution.neat.genes import Genes, length
from course_lib.evolution.neat.wiring import Floats, Ints
from course_lib.support.bits import bit_count
from course_lib.support.compiling import compiled, inlined

Coefficients = tuple[float, float, float]


@inlined
def distance(a: Genes, b: Genes, coefficients: Coefficients) -> float:
    """The counts are not divided by the genome's size: a new neuron would then hardly show."""
    i = j = matching = disjoint = 0
    gap, a_length, b_length = 0.0, length(a), length(b)
    while i < a_length and j < b_length:
        if a[i]["innovation"] == b[j]["innovation"]:
            gap += abs(a[i]["weight"] - b[j]["weight"])
            i, j, matching = i + 1, j + 1, matching + 1
        elif a[i]["innovation"] < b[j]["innovation"]:
            i, disjoint = i + 1, disjoint + 1
        else:
            j, disjoint = j + 1, disjoint + 1
    excess = a_length - i + b_length - j
    c_excess, c_disjoint, c_weight = coefficients
    return c_excess * excess + c_disjoint * disjoint + c_weight * gap / max(matching, 1)


@compiled
def distances(table: Genes, others: Genes, coefficients: Coefficients) -> Floats:
    """From each row to the same row of `others`."""
    found = np.empty(len(table))
    for who in range(len(table)):
        found[who] = distance(table[who], others[who], coefficients)
    return found


@inlined
def _sketch(row: Genes) -> int:
    """A bit for each gene. Each bit that two sketches do not share is a gene that they do not."""
    bits = 0
    for i in range(length(row)):
        bits |= 1 << int(row[i]["innovation"]) % 63
    return bits


@compiled
def speciate(table: Genes, known: Genes, coefficients: Coefficients, threshold: float) -> Ints:
    """Each genome joins the first species whose representative is near, or founds the next.

    A big population has hundreds of species, and a sketch rules out most of them at a glance.
    """
    labels, founders = np.empty(len(table), np.int64), np.empty(len(table), np.int64)
    count, sketches = len(known), np.empty(len(known) + len(table), np.int64)
    for label in range(count):
        sketches[label] = _sketch(known[label])
    least_cost = min(coefficients[0], coefficients[1])
    for who in range(len(table)):
        label, sketch = 0, _sketch(table[who])
        while label < count:
            if least_cost * bit_count(sketch ^ sketches[label]) <= threshold:
                other = known[label] if label < len(known) else table[founders[label - len(known)]]
                if distance(table[who], other, coefficients) < threshold:
                    break
            label += 1
        if label == count:
            founders[count - len(known)], sketches[count], count = who, sketch, count + 1
        labels[who] = label
    return labels


def apportion(claims: Floats, total: int) -> Ints:
    """Whole numbers in proportion to the claims, which add up to exactly `total`."""
    quotas = total * (claims / claims.sum())
    counts = quotas.astype(np.int64)
    counts[np.argsort(counts - quotas, kind="stable")[: total - counts.sum()]] += 1
    return counts
