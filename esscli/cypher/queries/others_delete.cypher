// Delete a data set's nodes, proteins apart.
MATCH (n:Dataset|Run|Module|TimePoint|Term|Complex|GeneSet)
WHERE n.esscli AND coalesce(n.esscli_name, n.dataset) = $dataset
DETACH DELETE n
