// The ends are positions in $ids, so that each protein is looked up once.
UNWIND range(0, size($ids) - 1) AS at
MATCH (p:Protein {dataset: $dataset, id: $ids[at]})
USING INDEX SEEK p:Protein(dataset, id)
WITH p ORDER BY at
WITH collect(p) AS proteins
UNWIND range(0, size($first) - 1) AS i
WITH proteins[$first[i]] AS p, proteins[$second[i]] AS q, i
CREATE (p)-[:INTERACTS_WITH {
  esscli: true, confidence: $confidence[i], active_at: $patterns[$pattern[i]]
}]->(q)
