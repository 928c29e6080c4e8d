"""Splits a party into tables, and moves as few people as it can. Pure."""

from collections.abc import Mapping
from itertools import count
from math import ceil

Tables = dict[int, list[int]]  # people by table number, from 1


def split(wishes: Mapping[int, int | None], size: int, most: int, *, even: bool = True) -> Tables:
    """`wishes` has each person's last table. A table aims at `size`, and never exceeds `most`.

    Unless `even`, those who have a table stay at it.
    """
    tables: Tables = {}
    for person, table in wishes.items():
        if table is not None and len(tables.get(table, ())) < most:
            tables.setdefault(table, []).append(person)
    needed = ceil(len(wishes) / size)
    if even:
        kept = sorted(tables, key=lambda table: (-len(tables[table]), table))[:needed]
        tables = {table: tables[table] for table in kept}
    placed = {person for people in tables.values() for person in people}
    unplaced = [person for person in wishes if person not in placed]
    free_seats = sum(max(0, size - len(people)) for people in tables.values())
    new = needed - len(tables) if even else ceil((len(unplaced) - free_seats) / size)
    for _ in range(new):
        tables[next(number for number in count(1) if number not in tables)] = []
    for person in unplaced:
        min(tables.values(), key=len).append(person)
    while even and tables:
        largest, smallest = max(tables.values(), key=len), min(tables.values(), key=len)
        if len(largest) - len(smallest) <= 1:
            break
        smallest.append(largest.pop())
    return dict(sorted(tables.items()))
