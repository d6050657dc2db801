// Every data set, the last loaded first.
MATCH (d:Dataset) WHERE d.esscli_name IS NOT NULL
RETURN properties(d) AS dataset
ORDER BY d.loaded_at DESC
