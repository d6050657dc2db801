// $first holds positions in $ids, and $second positions in $nodes.
CALL () {
  UNWIND range(0, size($ids) - 1) AS at
  MATCH (end:Protein {dataset: $dataset, id: $ids[at]})
  USING INDEX SEEK end:Protein(dataset, id)
  RETURN end, at
  UNION ALL
  UNWIND range(0, size($nodes) - 1) AS at
  MATCH (end:Module|TimePoint|Term|Complex|GeneSet) WHERE elementId(end) = $nodes[at]
  RETURN end, size($ids) + at AS at
}
WITH end ORDER BY at
WITH collect(end) AS ends
UNWIND range(0, size($first) - 1) AS i
WITH ends[$first[i]] AS p, ends[size($ids) + $second[i]] AS n, i
// A dynamic type would make the planner hold every row before it writes the first.
FOREACH (_ IN [type IN [$type] WHERE type = 'ACTIVE_AT'] |
  CREATE (p)-[:ACTIVE_AT {esscli: true}]->(n))
FOREACH (_ IN [type IN [$type] WHERE type = 'MEMBER_OF'] |
  CREATE (p)-[:MEMBER_OF {
    esscli: true, weighted_degree: $values.weighted_degree[i], seed: $values.seed[i]
  }]->(n))
FOREACH (_ IN [type IN [$type] WHERE type = 'ANNOTATED_WITH'] |
  CREATE (p)-[:ANNOTATED_WITH {
    esscli: true, evidence: $values.evidence[i], source: $values.source[i]
  }]->(n))
