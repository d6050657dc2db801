// Delete a data set's nodes, proteins apart.
MATCH (n:Dataset|Run|Module|TimePoint|Term|Complex|GeneSet)
USING SCAN n:Dataset USING SCAN n:Run USING SCAN n:Module USING SCAN n:TimePoint USING SCAN n:Term
USING SCAN n:Complex USING SCAN n:GeneSet
WHERE n.esscli AND coalesce(n.esscli_name, n.dataset) = $dataset
DETACH DELETE n
