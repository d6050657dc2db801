UNWIND range(0, size($nodes) - 1) AS i
MATCH (n:Module|TimePoint|Term|Complex|GeneSet) WHERE elementId(n) = $nodes[i]
SET n += $rows[i]
REMOVE n.stale
