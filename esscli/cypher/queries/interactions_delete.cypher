// The user's properties on a deleted interaction move to a FORMERLY relationship.
UNWIND range(0, size($ids) - 1) AS i
MATCH (p:Protein {dataset: $dataset, id: $ids[i]})
USING INDEX SEEK p:Protein(dataset, id)
MATCH (p)-[r:INTERACTS_WITH]->(q)
WHERE $partners[i][q.id] IS NOT NULL AND r.esscli
WITH p, q, r, [key IN keys(r) WHERE NOT key IN $link_keys[type(r)]] AS theirs
FOREACH (_ IN theirs[..1] |
  CREATE (p)-[kept:FORMERLY {esscli_was: type(r)}]->(q)
  FOREACH (key IN theirs | SET kept[key] = r[key]))
DELETE r
