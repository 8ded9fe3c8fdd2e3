"""`make bench`: one table from one run, on a fresh seed."""

from benchmarks import accuracy, generating, interfaces, peers, stages
from benchmarks.measuring import print_table

seed = generating.fresh_seed()
print_table(
    {
        f"`generate` with default settings, seed {seed}": generating.default_rows(seed),
        "Away from the default": generating.other_rows(seed + 1),
        "Processor time by stage": stages.rows(seed),
        "Peers": peers.rows(seed, processes=2),
        "Masks against Embree": accuracy.rows(seed),
        "Other interfaces": interfaces.rows(seed),
    }
)
