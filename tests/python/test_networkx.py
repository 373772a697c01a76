"""The NetworkX backend against NetworkX itself."""

import copy
import inspect
import math
import os
import pickle
import random
import subprocess
import sys
from collections.abc import Iterator
from fractions import Fraction

import numpy as np
import pytest

nx = pytest.importorskip("networkx")

import rigblas.networkx as backend  # noqa: E402
import rigblas_networkx_info  # noqa: E402

pytestmark = pytest.mark.filterwarnings("ignore:Note. conversions to backend graphs")

SEED = int(os.environ.get("RIG_TEST_SEED", "0"))
KINDS = nx.Graph, nx.DiGraph, nx.MultiGraph, nx.MultiDiGraph
NAMES = [(0, 1), "a", 2.5, frozenset("b"), -1, "", 10**30, (), b"c", *range(20, 40)]
MISSING = object()
WEIGHTS = {
    "missing": [MISSING],
    "ints": [1, 2, 3, 7, 10**9, True, MISSING],
    "floats": [0.1, 0.2, 0.3, 1.5, 2e-9],
    "zeros": [0, 0, 1, 2],
    "negative": [-1, 2, 3, 4, 5, 6.0, 7, 8],
    "mixed": [0.5, 1, 2, np.float64(0.25), MISSING],
    "refused": [1, 2, 3, None, 2**53 + 1, 10**400, Fraction(1, 3), math.inf, np.float32(0.1)],
}
RANDOMISED = "louvain_communities", "leiden_communities"


def nx_function(name):
    return getattr(nx, name, None) or getattr(nx.community, name)


def random_graph(chance, kind, weights, size):
    nodes = chance.choice([list(range(size)), chance.sample(range(size), size), chance.sample(NAMES, size)])
    G = kind(title="random")
    G.add_nodes_from((node, {"colour": place}) for place, node in enumerate(nodes))
    has_loops = chance.random() < 0.4
    for _ in range(chance.choice([1, 3, 6]) * size):
        tail, head, weight = chance.choice(nodes), chance.choice(nodes), chance.choice(WEIGHTS[weights])
        if has_loops or tail != head:
            G.add_edge(tail, head, **({} if weight is MISSING else {"weight": weight}))
    return G


def graphs(chance):
    for kind in KINDS:
        yield "missing", kind()
        yield "missing", nx.empty_graph(3, kind)
        yield "missing", nx.path_graph(4, kind)
        for weights in WEIGHTS:
            for size in (chance.choice([1, 2, 3]), 7, 12):
                yield weights, random_graph(chance, kind, weights, size)


def arguments(chance, name, G):
    """Values for the required parameters, and for some of the others."""
    nodes = list(G)
    node = chance.choice([*nodes, *nodes, "absent"])
    some = [*chance.sample(nodes, len(G) // 2), *nodes[:1]]
    nbunch = chance.choice([node, some, [*some, "absent"], []])
    scores = {node: chance.choice([1, 0.5, 3]) for node in chance.sample(nodes, len(G))}
    labels = {node: chance.randrange(3) for node in nodes}
    partition = [{node for node in nodes if labels[node] == label} for label in range(chance.choice([3, 3, 3, 2]))]
    choices = {
        **{key: [node] for key in ("source", "n", "u")},
        **{key: [nbunch] for key in ("nodes", "v", "nbunch")},
        **{key: [True, False] for key in ("normalized", "endpoints", "wf_improved", "count_zeros")},
        **{key: ["weight", "weight", "weight", None, "other"] for key in ("weight", "distance")},
        **{key: [scores, dict.fromkeys(some, 2)] for key in ("personalization", "dangling", "nstart")},
        "target": [*nodes, "absent"],
        "sources": [some, some, [*some, "absent"], []],
        "cutoff": [0, 1, 1.5, 3, -1, math.inf],
        "method": ["dijkstra", "bellman-ford", "unweighted", "guess"],
        "nodelist": [list(scores), some],
        "k": [1, 2, 3, 4, len(G)],
        "alpha": [0.01, 0.5],
        "beta": [2, scores],
        "max_iter": [0, 3, 200],
        "tol": [1e-3, 1e-9],
        "resolution": [0.5, 2],
        "communities": [partition],
        "partition": [partition],
    }
    parameters = backend.ALGORITHMS[name].signature.parameters
    chosen = {
        key: chance.choice(choices[key])
        for key, parameter in parameters.items()
        if key in choices and (parameter.default is parameter.empty or chance.random() < 0.6)
    }
    if name == "katz_centrality":
        chosen["max_iter"] = min(chosen.get("max_iter", 60), 60)
    return chosen | ({"seed": 5} if "seed" in parameters else {})


def outcome(function, *args, **kwargs):
    """The result, with an iterator as a tuple of what it yields and then what it raises, or the exception's class."""
    try:
        result = function(*args, **kwargs)
    except Exception as error:
        return type(error)
    if not isinstance(result, Iterator):
        return result
    items = [Iterator]
    try:
        items.extend(result)
    except nx.NetworkXException as error:
        items.append(type(error))
    return tuple(items)


def assert_same(ours, theirs, *, types, order):
    if isinstance(theirs, int | float):
        assert type(ours) is type(theirs) if types else type(ours) in (int, float, bool)
        assert ours == (theirs if isinstance(theirs, int) else pytest.approx(theirs, 1e-9, 1e-12, nan_ok=True))
        return
    assert type(ours) is type(theirs)
    if isinstance(theirs, nx.Graph):
        assert (ours.graph, ours._node, ours._adj) == (theirs.graph, theirs._node, theirs._adj)
    elif isinstance(theirs, np.ndarray):
        np.testing.assert_allclose(ours, theirs, rtol=1e-12, strict=True)
    elif isinstance(theirs, dict):
        assert list(ours) == list(theirs) if order else ours.keys() == theirs.keys()
        for key in theirs:
            assert_same(ours[key], theirs[key], types=types, order=order)
    elif isinstance(theirs, tuple):
        for one, other in zip(ours, theirs, strict=True):
            assert_same(one, other, types=types, order=order)
    else:
        assert ours == theirs


def has_one_best_hub_vector(G):
    values = np.linalg.svd(nx.to_numpy_array(G), compute_uv=False)
    return len(values) < 2 or values[1] < 0.999 * values[0]


@pytest.mark.parametrize("name", sorted(backend.ALGORITHMS.keys() - set(RANDOMISED)))
def test_results_are_those_of_networkx(name):
    chance, function, answers = random.Random(f"{SEED} {name}"), nx_function(name), 0
    for weights, G in graphs(chance):
        given = arguments(chance, name, G)
        ours = outcome(function, G, **given, backend="rigblas")
        if ours is NotImplementedError or (name == "hits" and not has_one_best_hub_vector(G)):
            continue
        theirs = outcome(function, G, **given, backend="networkx")
        if name == "strongly_connected_components" and G.is_directed():
            ours, theirs = (set(map(frozenset, found[1:])) for found in (ours, theirs))
        try:
            assert_same(
                ours,
                theirs,
                types=weights not in ("mixed", "negative", "refused"),
                order=not name.endswith("path_length") and name != "harmonic_centrality",
            )
        except (AssertionError, ValueError) as error:
            error.args = (f"{error}\nseed {SEED}: {type(G).__name__} {G._adj}\n{given}\n{ours}\n{theirs}",)
            raise
        answers += not isinstance(ours, type)
    assert answers >= 5


@pytest.mark.parametrize("name", RANDOMISED)
@pytest.mark.parametrize("kind", [nx.Graph, nx.MultiGraph])
def test_communities_are_found(name, kind):
    function = getattr(nx.community, name)
    rings = kind(nx.relabel_nodes(nx.ring_of_cliques(5, 6), str))
    cliques = [{str(6 * clique + place) for place in range(6)} for clique in range(5)]
    assert function(rings, seed=1, backend="rigblas") == cliques
    assert function(nx.empty_graph("ab", kind), backend="rigblas") == [{"a"}, {"b"}]
    assert function(kind(), backend="rigblas") == []
    G = kind(nx.les_miserables_graph())
    ours, theirs = function(G, seed=1, backend="rigblas"), nx.community.louvain_communities(G, seed=1)
    assert ours == function(G, seed=1, backend="rigblas")
    assert nx.community.modularity(G, ours) > nx.community.modularity(G, theirs) - 0.02


def test_the_info_lists_every_function_with_its_parameters():
    assert sorted(backend.ALGORITHMS) == list(rigblas_networkx_info.FUNCTIONS)
    assert nx.utils.backends.backend_info["rigblas"] == rigblas_networkx_info.get_info()
    for name, algorithm in backend.ALGORITHMS.items():
        theirs = inspect.signature(nx.utils.backends._registered_algorithms[name].orig_func)
        shapes = [[(p.name, p.kind, p.default) for p in s.parameters.values()] for s in (algorithm.signature, theirs)]
        assert shapes[0] == shapes[1], name


def test_importing_networkx_loads_only_the_info():
    program = "import networkx, sys; print([m for m in sys.modules if m.startswith(('rigblas', 'numpy'))])"
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "['rigblas_networkx_info']\n"


def test_distances_rise_from_the_source_and_have_dijkstras_bits(monkeypatch):
    G = nx.gnm_random_graph(60, 240, seed=SEED, directed=True)
    chance = random.Random(SEED)
    nx.set_edge_attributes(G, {edge: chance.choice([0.0, chance.random()]) for edge in G.edges}, "weight")
    monkeypatch.setattr(backend._paths, "_DISTANCES_AHEAD", 7 * len(G))
    ours = dict(nx.all_pairs_dijkstra_path_length(G, backend="rigblas"))
    assert ours == dict(nx.all_pairs_dijkstra_path_length(G))
    for source, distances in ours.items():
        assert next(iter(distances)) == source and list(distances.values()) == sorted(distances.values())


def test_batches_join_up(monkeypatch):
    G = nx.les_miserables_graph()
    monkeypatch.setattr(backend._clustering, "_PATHS_IN_A_BATCH", 300)
    monkeypatch.setattr(backend._betweenness, "_DISTANCES_IN_A_BATCH", 1000)
    for function in (nx.square_clustering, nx.edge_betweenness_centrality):
        assert function(G, backend="rigblas") == pytest.approx(function(G))


def test_a_result_graph_shares_no_dict():
    G = nx.karate_club_graph()
    before = copy.deepcopy((G.graph, G._node, G._adj))
    for H in (nx.k_core(G, backend="rigblas"), nx.k_truss(G, 4, backend="rigblas")):
        H.graph["new"] = H.nodes[0]["new"] = H.edges[0, 1]["new"] = 1
    assert (G.graph, G._node, G._adj) == before


class Complement(nx.Graph):
    def __getitem__(self, node):
        return {other: {} for other in self if other not in self._adj[node]}


@pytest.mark.parametrize(
    ("name", "G", "given", "reason"),
    [
        ("eccentricity", nx.path_graph(3), {"weight": lambda u, v, data: 1}, "function"),
        ("diameter", nx.path_graph(3), {"usebounds": True}, "usebounds"),
        ("k_core", nx.path_graph(3), {"core_number": {}}, "core_number"),
        ("pagerank", nx.path_graph(3), {"alpha": Fraction(1, 2)}, "alpha"),
        ("descendants", nx.path_graph(3), {"source": []}, "hashable"),
        ("louvain_communities", nx.DiGraph([(0, 1)]), {}, "directed"),
        ("triangles", Complement(), {}, "Complement"),
        ("triangles", nx.Graph(), {"colour": 1}, "colour"),
        ("max_flow", nx.Graph(), {}, "does not have"),
    ],
)
def test_arguments_are_declined_with_a_reason(name, G, given, reason):
    assert reason in backend.can_run(name, (G,), given)


@pytest.fixture
def preferred():
    with nx.config.backend_priority(algos=["rigblas"], generators=["rigblas"]):
        yield


@pytest.mark.parametrize("weight", [None, Fraction(1, 3), 2**53 + 1, 10**400, math.inf, np.float32(0.1)], ids=type)
def test_networkx_takes_over_for_other_weights(weight, preferred):
    G = nx.wheel_graph(120)
    G.add_edge(0, "leaf", weight=weight)
    assert backend.should_run("eccentricity", (G,), {"weight": "weight"}) is True
    with pytest.raises(NotImplementedError):
        nx.eccentricity(G, weight="weight", backend="rigblas")
    expected = outcome(nx.eccentricity, G, weight="weight", backend="networkx")
    assert outcome(nx.eccentricity, G, weight="weight") == expected


def test_slower_calls_are_declined():
    def advice(name, *args, **kwargs):
        return backend.should_run(name, args, kwargs)

    G = nx.gnm_random_graph(3000, 20_000, seed=1)
    nx.add_path(G, range(-200, 0))
    G.add_node("alone")
    assert "small" in advice("pagerank", nx.karate_club_graph())
    assert "small" in advice("diameter", nx.karate_club_graph())
    assert advice("pagerank", G) is advice("diameter", G) is advice("betweenness_centrality", G, k=50) is True
    assert "converting" in advice("is_connected", G) and "converting" in advice("descendants", G, 0)
    nx.core_number(G, backend="rigblas")
    assert advice("is_connected", G) is advice("descendants", G, 0) is advice("shortest_path_length", G, 0) is True
    assert advice("multi_source_dijkstra_path_length", G, [0, 1], weight=None) is True
    assert "converting" in advice("single_source_dijkstra_path_length", G, 0)
    assert "few" in advice("descendants", G, "alone") and "few" in advice("descendants", G, -1)
    assert "early" in advice("has_path", G, 0, 1) and "early" in advice("single_source_shortest_path_length", G, 0, 2)
    assert "few" in advice("diameter", nx.cycle_graph(1000)) and "at hand" in advice("degree_centrality", G)
    assert "near" in advice("clustering", G, 0)


def test_one_conversion_serves_until_the_graph_changes():
    G = nx.karate_club_graph()
    nx.core_number(G, backend="rigblas")
    first = backend._graph.cached(G)
    nx.pagerank(G, backend="rigblas")
    assert backend._graph.cached(G) is first and first.has_read("weight")
    for twin in (pickle.loads(pickle.dumps(G)), copy.deepcopy(G)):
        nx.core_number(twin, backend="rigblas")
        assert backend._graph.cached(twin).source is twin
        assert nx.is_connected(twin, backend="rigblas")
    G.add_node("alone")
    assert not nx.is_connected(G, backend="rigblas")


def test_a_view_hides_parallel_edges():
    G = nx.MultiGraph([(0, 1), (0, 1), (1, 2), (2, 0)])
    view = G.edge_subgraph([(0, 1, 1), (1, 2, 0)])
    assert nx.pagerank(view, backend="rigblas") == pytest.approx(nx.pagerank(nx.path_graph(3)))


def test_a_view_follows_its_graph():
    G = nx.path_graph(5)
    view = G.subgraph([0, 1, 2])
    assert nx.is_connected(view, backend="rigblas")
    G.remove_edge(0, 1)
    assert not nx.is_connected(view, backend="rigblas")


def test_an_undirected_view_of_a_directed_graph_is_declined():
    view = nx.DiGraph([(0, 1, {"weight": 1}), (1, 0, {"weight": 5})]).to_undirected(as_view=True)
    for G in (view, view.subgraph([0, 1])):
        with pytest.raises(NotImplementedError):
            nx.pagerank(G, backend="rigblas")


def test_searches_that_reach_little_are_left_to_networkx():
    thread = nx.empty_graph([-1])
    nx.add_path(thread, range(1500))
    for G in (nx.disjoint_union_all([nx.complete_graph(4)] * 500), thread, nx.complete_graph(500)):
        assert isinstance(backend.should_run("closeness_centrality", (G,), {}), str)
    assert backend.should_run("closeness_centrality", (nx.grid_2d_graph(25, 25),), {}) is True


def test_a_pickled_graph_does_not_need_rigblas():
    G = nx.karate_club_graph()
    cores = nx.core_number(G, backend="rigblas")
    stored = pickle.dumps(G)
    assert b"rigblas.networkx" not in stored
    assert nx.core_number(pickle.loads(stored), backend="rigblas") == cores
