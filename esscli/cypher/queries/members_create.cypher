// $first holds positions in $ids, and $second positions in $nodes.
UNWIND range(0, size($ids) - 1) AS at
MATCH (p:Protein {dataset: $dataset, id: $ids[at]})
USING INDEX p:Protein(dataset, id)
WITH p ORDER BY at
WITH collect(p) AS proteins
WITH proteins, COLLECT {
  UNWIND range(0, size($nodes) - 1) AS at
  MATCH (n:Module|TimePoint|Term|Complex|GeneSet) WHERE elementId(n) = $nodes[at]
  RETURN n ORDER BY at
} AS nodes
UNWIND range(0, size($first) - 1) AS i
WITH proteins[$first[i]] AS p, nodes[$second[i]] AS n, i
CREATE (p)-[r:$($type) {esscli: true}]->(n)
FOREACH (k IN range(0, size($names) - 1) | SET r[$names[k]] = $columns[k][i])
