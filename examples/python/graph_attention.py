"""Trains a small graph-attention model to find the class of each vertex, on a generated graph.

A vertex's own features are too noisy to tell its class, but most of its neighbours share that class.
"""

import torch
from torch import Tensor, nn

from rigblas.torch import Graph, edge_softmax, sddmm, spmm

CLASSES, FEATURES, HIDDEN, DEGREE = 4, 16, 16, 12


class Attention(nn.Module):
    """Each vertex averages its neighbours' values, weighted by how well their keys match its query."""

    def __init__(self, inputs: int, outputs: int) -> None:
        super().__init__()
        self.project = nn.Linear(inputs, 3 * outputs)

    def forward(self, graph: Graph, x: Tensor) -> Tensor:
        """Return the new features of every vertex."""
        queries, keys, values = self.project(x).chunk(3, dim=1)
        weights = edge_softmax(graph, sddmm(graph, queries, keys) / keys.shape[1] ** 0.5)
        return spmm(graph, values, weights)


class Model(nn.Module):
    """Two layers of attention."""

    def __init__(self) -> None:
        super().__init__()
        self.first = Attention(FEATURES, HIDDEN)
        self.second = Attention(HIDDEN, CLASSES)

    def forward(self, graph: Graph, x: Tensor) -> Tensor:
        """Return each vertex's score for each class."""
        scores: Tensor = self.second(graph, nn.functional.elu(self.first(graph, x)))
        return scores


def generate(vertices: int) -> tuple[Graph, Tensor, Tensor]:
    """Return a graph, features and classes. Vertex v is of class v % CLASSES, and so are most of its neighbours."""
    everyone = torch.arange(vertices)
    classes = everyone % CLASSES
    rows = everyone.repeat(DEGREE)
    alike = torch.randint(vertices // CLASSES, rows.shape) * CLASSES + classes[rows]
    columns = torch.where(torch.rand(rows.shape) < 0.7, alike, torch.randint(vertices, rows.shape))
    graph = Graph(torch.cat([rows, everyone]), torch.cat([columns, everyone]), shape=(vertices, vertices))
    return graph, 0.3 * torch.randn(CLASSES, FEATURES)[classes] + torch.randn(vertices, FEATURES), classes


def train(graph: Graph, x: Tensor, classes: Tensor, epochs: int) -> float:
    """Train on the first half of the vertices, and return the accuracy on the second."""
    half = len(x) // 2
    model = Model().to(x.device)
    optimizer = torch.optim.Adam(model.parameters(), lr=0.02, weight_decay=0.01)
    for _ in range(epochs):
        optimizer.zero_grad()
        nn.functional.cross_entropy(model(graph, x)[:half], classes[:half]).backward()  # type: ignore[no-untyped-call]
        optimizer.step()
    with torch.no_grad():
        return float((model(graph, x).argmax(dim=1) == classes)[half:].float().mean())


def main(vertices: int = 2000, epochs: int = 60) -> tuple[float, float]:
    """Print and return the accuracy where each vertex sees only itself, and where it sees its neighbours."""
    torch.manual_seed(1)
    device = "cuda" if torch.cuda.is_available() else "cpu"
    graph, x, classes = generate(vertices)
    graph, x, classes = graph.to(device), x.to(device), classes.to(device)
    everyone = torch.arange(vertices, device=device)
    alone = train(Graph(everyone, everyone, shape=graph.shape), x, classes, epochs)
    together = train(graph, x, classes, epochs)
    print(f"{graph}\naccuracy on unseen labels: {alone:.0%} without neighbours, {together:.0%} with them")
    return alone, together


if __name__ == "__main__":
    main()
