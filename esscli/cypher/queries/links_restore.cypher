// Move the user's properties back onto relationships that exist again.
MATCH (a)-[kept:FORMERLY]->(b)
WHERE kept.esscli_was IS NOT NULL AND a.dataset = $dataset
MATCH (a)-[r {esscli: true}]->(b) WHERE type(r) = kept.esscli_was
FOREACH (key IN [key IN keys(kept) WHERE r[key] IS NULL AND key <> 'esscli_was'] |
  SET r[key] = kept[key])
DELETE kept
