// Move the user's properties back onto relationships that exist again.
MATCH (a)-[kept:FORMERLY]->(b)
USING SCAN kept:FORMERLY
WHERE kept.esscli_was IS NOT NULL AND a.dataset = $dataset
UNWIND [(a)-[r]->(end) WHERE end = b AND r.esscli AND type(r) = kept.esscli_was | r] AS r
FOREACH (key IN [key IN keys(kept) WHERE r[key] IS NULL AND key <> 'esscli_was'] |
  SET r[key] = kept[key])
DELETE kept
