UNWIND $rows AS row
CREATE (n:$($label) {dataset: $dataset, esscli: true})
SET n += row
RETURN row[$key] AS key, elementId(n) AS node
