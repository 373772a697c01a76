"""What NetworkX knows of the backend before it is used. Every ``import networkx`` loads this, so it imports nothing."""

# fmt: off
FUNCTIONS = (
    "all_pairs_bellman_ford_path_length", "all_pairs_dijkstra_path_length", "all_pairs_shortest_path_length",
    "ancestors", "average_clustering", "average_shortest_path_length", "barycenter", "bellman_ford_path_length",
    "betweenness_centrality", "center", "closeness_centrality", "clustering", "connected_components", "core_number",
    "degree_centrality", "descendants", "diameter", "dijkstra_path_length", "eccentricity",
    "edge_betweenness_centrality", "eigenvector_centrality", "floyd_warshall_numpy", "global_efficiency",
    "harmonic_centrality", "harmonic_diameter", "has_path", "hits", "in_degree_centrality", "is_connected",
    "is_strongly_connected", "is_weakly_connected", "k_core", "k_corona", "k_crust", "k_shell", "k_truss",
    "katz_centrality", "leiden_communities", "louvain_communities", "modularity", "multi_source_dijkstra_path_length",
    "negative_edge_cycle", "node_connected_component", "number_attracting_components", "number_connected_components",
    "number_strongly_connected_components", "number_weakly_connected_components", "out_degree_centrality", "pagerank",
    "partition_quality", "periphery", "radius", "shortest_path_length", "single_source_bellman_ford_path_length",
    "single_source_dijkstra_path_length", "single_source_shortest_path_length", "single_target_shortest_path_length",
    "square_clustering", "strongly_connected_components", "transitivity", "triangles", "weakly_connected_components",
    "wiener_index",
)
# fmt: on


def get_info() -> dict[str, object]:
    """The entry point ``networkx.backend_info``."""
    return {
        "backend_name": "rigblas",
        "project": "rigblas",
        "package": "rigblas",
        "short_summary": "GraphBLAS on NVIDIA GPUs, or on the CPU.",
        "functions": {name: {} for name in FUNCTIONS},
    }
