"""Ranks people and finds their communities, from a DataFrame of who writes to whom."""

import numpy as np
import pandas as pd

import rigblas as rig


def made_up_messages(teams: int = 4, size: int = 25, count: int = 3000) -> pd.DataFrame:
    """Nine in ten stay within a team, and the first of each team gets the most."""
    rng = np.random.default_rng(1)
    team = rng.integers(teams, size=count)
    other_team = np.where(rng.random(count) < 0.9, team, rng.integers(teams, size=count))
    names = np.array([[f"{chr(ord('A') + t)}{k:02}" for k in range(size)] for t in range(teams)])
    return pd.DataFrame(
        {
            "sender": names[team, rng.integers(size, size=count)],
            "recipient": names[other_team, (size * rng.random(count) ** 2).astype(int)],
            "words": rng.integers(5, 200, size=count),
        }
    )


def main() -> None:
    messages = made_up_messages()
    A = rig.from_edges(messages["sender"], messages["recipient"], messages["words"])  # Repeats are added up.
    communities = rig.leiden(A)
    people = pd.DataFrame(
        {
            "rank": rig.pagerank(A, weighted=True).scores.to_pandas(),
            "community": communities.labels.to_pandas(),
        }
    )
    print(f"{A.shape[0]} people on {A.context.name}; modularity {communities.modularity:.2f}")
    for _, members in people.groupby("community"):
        print(f"{len(members)} people around", ", ".join(members["rank"].nlargest(3).index))


if __name__ == "__main__":
    main()
