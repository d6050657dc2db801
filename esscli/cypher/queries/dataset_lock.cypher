// Writing takes the node's lock, which is held until the transaction ends. MERGE waits for a
// first load of the same name too; a node that it creates is empty until a load fills it.
MERGE (d:Dataset {esscli_name: $dataset})
SET d.esscli_lock = true
REMOVE d.esscli_lock
RETURN properties(d) AS dataset
