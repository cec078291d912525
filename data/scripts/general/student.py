"""The student, in PyTorch: ``kit/scoring/network.py`` in a form that can be trained, and then exported to that one."""

from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
import torch
from torch import Tensor, nn
from torch.nn import functional

from data.scripts.general.vocabulary import COMMON_ROWS, SHARED_ROWS, around_people
from kit.arrays import Flags, Ints, bounds, distinct, owners, ranges
from kit.scoring.kernels import GATES, GIST, HIDDEN, SIZE, UNITS
from kit.scoring.network import UNKNOWN, Network, letter_groups, passages_of, words_of
from kit.text.tokenise import tokenise

BUCKETS = 24_000
FLOOR = 0.3
"""A smaller amount is made exactly zero, which leaves most of a text plain."""
CLEAR = 2.0
"""``Model.clear``. It best tells the sentences in which people marked both praise and criticism."""
DAMPING = 0.8
"""At 0 a review's score would be the sum of its sentences', and at 1 their mean. A doubled review gains 2 ** 0.2."""


class Texts:
    """Tokenised texts, from which batches are drawn."""

    def __init__(self, texts: list[str], rows: dict[str, int]) -> None:
        tokens = tokenise(texts)
        self.passages, document = passages_of(tokens)
        self.documents = bounds(np.bincount(document, minlength=len(texts)))
        self.lengths = np.diff(self.passages[self.documents])
        self.types, words, self.rows, self.cases = words_of(tokens, rows, **around_people(rows))
        self.groups, self.group_edges = letter_groups(words, BUCKETS)


class Read(NamedTuple):
    logits: Tensor
    """For each text: its criticism, the constant for neutral, and its praise."""
    clutter: Tensor
    """For each text, the sum of the square roots of its amounts, which is least when few tokens hold them."""


class Student(nn.Module):
    """A known word's vector is its own row plus the mean of its groups of letters; an unknown word has only those."""

    def __init__(self, speaks: Flags) -> None:
        super().__init__()
        self.speaks, rows = speaks, len(speaks)
        self.words, self.groups = nn.Parameter(torch.zeros(rows, SIZE)), nn.Parameter(torch.zeros(BUCKETS, SIZE))
        self.cases = nn.Parameter(torch.zeros(3, SIZE))
        self.lstms = nn.ModuleList(nn.LSTM(SIZE, UNITS) for _ in range(2))
        self.of_word, self.of_states = nn.Linear(SIZE, HIDDEN + 1), nn.Linear(2 * UNITS, HIDDEN, bias=False)
        self.to_gist, self.from_gist = nn.Linear(2 * HIDDEN, GIST), nn.Linear(GIST, HIDDEN)
        self.from_gist.weight.data *= 0.3
        self.floor = FLOOR
        self.output = nn.Linear(HIDDEN, 3, bias=False)
        self.output_bias = nn.Parameter(torch.full((2,), -1.5))
        self.neutral, self.opening, self.closing = (nn.Parameter(torch.tensor(value)) for value in (3.0, 0.3, 0.3))

    def spelled(self, groups: Ints, edges: Ints) -> Tensor:
        """The mean of each word's groups of letters."""
        return functional.embedding_bag(torch.tensor(groups).long(), self.groups, torch.tensor(edges[:-1]))

    def vectors(self, texts: Texts, types: Ints, forget: float) -> Tensor:
        """``forget`` is the chance that a rare word is read as unknown, by its spelling."""
        rows, sizes = texts.rows[types], np.diff(texts.group_edges)[types]
        rows = np.where((rows > COMMON_ROWS) & (torch.rand(len(rows)).numpy() < forget), UNKNOWN, rows)
        sizes = sizes * ((rows == UNKNOWN) | (rows >= SHARED_ROWS))
        spelled = self.spelled(texts.groups[ranges(texts.group_edges[types], sizes)], bounds(sizes))
        return _take(self.words, rows) + spelled + _take(self.cases, texts.cases[types])

    def states(self, vectors: Tensor, types: Ints, edges: Ints) -> Tensor:
        """Both directions' states at each token. Passages of like length are stepped together."""
        sizes = np.diff(edges)
        band = np.searchsorted([8, 14, 21, 30, 45, 80], sizes)
        found: list[list[Tensor]] = [[], []]
        places, done = np.zeros((2, len(types)), np.int64), 0
        for chosen in (np.flatnonzero(band == number) for number in np.unique(band)):
            steps = np.arange(sizes[chosen].max())[:, None]
            real = steps < sizes[chosen]
            for way, at in enumerate([edges[chosen] + steps, edges[chosen + 1] - 1 - steps]):
                inputs = _take(vectors, types[np.where(real, at, 0)].ravel()).view(*real.shape, SIZE)
                found[way].append(self.lstms[way](inputs)[0].flatten(0, 1))
                places[way, at[real]] = done + np.flatnonzero(real)
            done += real.size
        return torch.cat([_take(torch.cat(found[way]), places[way]) for way in range(2)], 1)

    def forward(self, texts: Texts, chosen: Ints, forget: float = 0, dropout: float = 0) -> Read:
        counts = np.diff(texts.documents)[chosen]
        passages = ranges(texts.documents[chosen], counts)
        sizes = texts.passages[passages + 1] - texts.passages[passages]
        used, types = distinct(texts.types[ranges(texts.passages[passages], sizes)])
        passage, document = torch.tensor(owners(bounds(sizes))).long(), torch.tensor(owners(bounds(counts))).long()
        vectors = functional.dropout(self.vectors(texts, used, forget), dropout)
        own = _take(self.of_word(vectors), types)
        layers = own[:, :-1] + self.of_states(self.states(vectors, types, bounds(sizes)))
        active, lengths = layers.relu(), torch.tensor(sizes)
        largest = torch.segment_reduce(layers, "max", lengths=lengths, initial=0.0)
        gist = self.to_gist(torch.cat([largest, _sums(active, passage, len(sizes)) / lengths[:, None]], 1)).relu()
        outputs = self.output((layers + self.from_gist(gist).index_select(0, passage)).relu())
        gate = own[:, -1].sigmoid() * torch.tensor(self.speaks[texts.rows[used]][types])
        praise, criticism = (functional.softplus(outputs[:, :2] + self.output_bias) * gate[:, None]).T
        amounts = praise - criticism
        # The floor lets some gradient through, or a silent token could never learn to speak.
        under = amounts * (amounts.abs() < self.floor)
        amounts = amounts - 0.5 * under - 0.5 * under.detach()

        lean = (praise > criticism).float()
        columns = [amounts * (lean - 1), amounts * lean, outputs[:, 2], (praise + criticism + 0.01).sqrt()]
        sums = _sums(torch.stack(columns, 1), passage, len(sizes))
        share = self.shares(sums[:, :2].sum(1), sums[:, 2] / lengths, document, len(chosen))
        bad, good = _sums(sums[:, :2] * share[:, None], document, len(chosen)).T
        logits = torch.stack([bad, self.neutral.expand(len(chosen)), good], 1)
        return Read(logits, _sums(sums[:, 3], document, len(chosen)))

    def shares(self, amount: Tensor, importance: Tensor, document: Tensor, count: int) -> Tensor:
        """See ``Network.shares``."""
        opinion = ((amount / self.neutral) ** 2).tanh()
        total = _sums(opinion, document, count)[document]
        before = opinion.detach().cumsum(0) - opinion.detach()
        before = before - before[torch.searchsorted(document, document)]
        place = self.opening * (-before).exp() + self.closing * ((before + opinion - total).detach() / 2).exp()
        weight, counted = (2 * ((importance + place) / 2).tanh()).exp(), opinion + 1e-3
        mean_weight = _sums(weight * counted, document, count)[document] / _sums(counted, document, count)[document]
        return weight / mean_weight * total.clamp(min=1) ** -DAMPING

    @torch.no_grad()
    def exported(self, rows: dict[str, int]) -> Network:
        """The network that the kit runs, with its vectors rounded to a byte a number."""
        own = {word: row for word, row in rows.items() if row >= SHARED_ROWS}
        words = self.words.clone()
        words[list(own.values())] += self.spelled(*letter_groups(pa.array(list(own)), BUCKETS))
        # PyTorch's order is input, forget, candidate, output.
        order = torch.arange(GATES).view(4, UNITS)[[0, 1, 3, 2]].flatten()
        halved = torch.where(torch.arange(GATES) < 3 * UNITS, 0.5, 1.0)

        def gates(name: str) -> list[Tensor]:
            return [getattr(lstm, name)[order].t() * halved for lstm in self.lstms]

        biases = map(torch.add, gates("bias_ih_l0"), gates("bias_hh_l0"))
        tensors = {
            "cases": self.cases,
            "input": torch.cat([*gates("weight_ih_l0"), self.of_word.weight[:-1].T], 1),
            "input_bias": torch.cat([*biases, self.of_word.bias[:-1]]),
            "gate": self.of_word.weight[-1],
            "gate_bias": self.of_word.bias[-1],
            "recurrent": torch.cat([torch.cat(gates("weight_hh_l0")), self.of_states.weight.T], 1),
            "to_gist": torch.cat([self.to_gist.weight.T, self.to_gist.bias[None]]),
            "from_gist": torch.cat([self.from_gist.weight.T, self.from_gist.bias[None]]),
            "output": self.output.weight,
            **{name: getattr(self, name) for name in ("output_bias", "neutral", "opening", "closing")},
            "clear": torch.tensor(CLEAR),
            "floor": torch.tensor(FLOOR),
            "damping": torch.tensor(DAMPING),
        }
        for name, table in (("word", words), ("group", self.groups)):
            tensors[f"{name}_scales"] = scales = table.abs().amax(1).clamp(min=1e-6) / 63
            tensors[f"{name}_vectors"] = (table / scales[:, None]).round().to(torch.int8)
        arrays: dict[str, Any] = {name: tensor.detach().contiguous().numpy().copy() for name, tensor in tensors.items()}
        arrays |= {"words": np.frombuffer("\n".join(rows).encode("utf-8"), np.uint8), "speaks": self.speaks}
        return Network(arrays | around_people(rows) | {"rows": np.array(list(rows.values()), np.int32)})


def _take(table: Tensor, rows: Ints) -> Tensor:
    return table.index_select(0, torch.tensor(rows).long())


def _sums(values: Tensor, owner: Tensor, count: int) -> Tensor:
    return values.new_zeros(count, *values.shape[1:]).index_add(0, owner, values)
