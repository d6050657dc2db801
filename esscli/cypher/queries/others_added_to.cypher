// How many of a data set's nodes, proteins apart, carry something of the user's.
MATCH (n:Dataset|Run|Module|TimePoint|Term|Complex|GeneSet)
USING SCAN n:Dataset USING SCAN n:Run USING SCAN n:Module USING SCAN n:TimePoint USING SCAN n:Term
USING SCAN n:Complex USING SCAN n:GeneSet
WHERE n.esscli AND coalesce(n.esscli_name, n.dataset) = $dataset
  AND (size(labels(n)) > 1
       OR any(key IN keys(n) WHERE NOT key IN $keys[labels(n)[0]])
       OR EXISTS { MATCH (n)-[r]-() WHERE r.esscli IS NULL })
RETURN count(n) AS count
