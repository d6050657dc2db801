MATCH (d:Dataset {esscli_name: $dataset})
RETURN properties(d) AS dataset
