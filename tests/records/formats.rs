//! A table of strings in each format, written by that format's own library.

use arrow_array::{ArrayRef, RecordBatch, StringArray};
use serde_json::{Map, Value, json};
use std::io::{Cursor, Write};
use std::sync::Arc;

pub const TEXT: [&str; 7] = ["csv", "semicolons", "tsv", "jsonl", "json", "by columns", "split"];
pub const BINARY: [&str; 4] = ["parquet", "arrow", "npz", "xlsx"];

/// Only CSV, TSV, workbooks and JSON records can have a row of another length than `names`.
#[derive(Clone, Debug)]
pub struct Table {
    pub names: Vec<String>,
    pub rows: Vec<Vec<String>>,
}

impl Table {
    pub fn write(&self, format: &str) -> Vec<u8> {
        let by_columns = self.names.iter().enumerate().map(|(at, name)| (name.clone(), self.column(at).collect()));
        match format {
            "csv" => self.delimited(b',', csv::Terminator::Any(b'\n')),
            "semicolons" => ["\u{feff}".into(), self.delimited(b';', csv::Terminator::CRLF)].concat(),
            "tsv" => self.delimited(b'\t', csv::Terminator::Any(b'\n')),
            "jsonl" => String::from_iter(self.objects().iter().map(|row| format!("{row}\n"))).into(),
            "json" => serde_json::to_vec_pretty(&self.objects()).unwrap(),
            "by columns" => Value::Object(by_columns.collect()).to_string().into(),
            "split" => json!({"columns": self.names, "data": self.rows}).to_string().into(),
            "parquet" => {
                let mut writer = parquet::arrow::ArrowWriter::try_new(vec![], self.batch().schema(), None).unwrap();
                writer.write(&self.batch()).unwrap();
                writer.into_inner().unwrap()
            }
            "arrow" => {
                let mut writer = arrow_ipc::writer::FileWriter::try_new(vec![], &self.batch().schema()).unwrap();
                writer.write(&self.batch()).unwrap();
                writer.into_inner().unwrap()
            }
            "npz" => archive(self.names.iter().enumerate().map(|(at, name)| (format!("{name}.npy"), self.array(at)))),
            _ => self.workbook(),
        }
    }

    fn column(&self, at: usize) -> impl Iterator<Item = &str> {
        self.rows.iter().map(move |row| row[at].as_str())
    }

    pub fn objects(&self) -> Vec<Value> {
        let object = |row: &Vec<String>| Map::from_iter(self.names.iter().cloned().zip(row.iter().map(|it| json!(it))));
        self.rows.iter().map(object).map(Value::Object).collect()
    }

    fn delimited(&self, delimiter: u8, end: csv::Terminator) -> Vec<u8> {
        let mut writer =
            csv::WriterBuilder::new().delimiter(delimiter).terminator(end).flexible(true).from_writer(vec![]);
        [&self.names].into_iter().chain(&self.rows).for_each(|row| writer.write_record(row).unwrap());
        writer.into_inner().unwrap()
    }

    fn batch(&self) -> RecordBatch {
        let column = |at| Arc::new(StringArray::from_iter_values(self.column(at))) as ArrayRef;
        RecordBatch::try_from_iter(self.names.iter().enumerate().map(|(at, name)| (name, column(at)))).unwrap()
    }

    fn array(&self, at: usize) -> Vec<u8> {
        use npyz::WriterBuilder;
        let longest = self.column(at).map(|text| text.chars().count()).max().unwrap().max(1);
        let (kind, mut out) = (npyz::DType::new_scalar(format!("<U{longest}").parse().unwrap()), Vec::new());
        let options = npyz::WriteOptions::<str>::new().dtype(kind).shape(&[self.rows.len() as u64]);
        let mut writer = options.writer(&mut out).begin_nd().unwrap();
        self.column(at).for_each(|text| writer.push(text).unwrap());
        writer.finish().unwrap();
        out
    }

    fn workbook(&self) -> Vec<u8> {
        let cell = |text: &String| {
            let text = quick_xml::escape::escape(text).replace('\r', "&#13;");
            format!(r#"<c t="inlineStr"><is><t xml:space="preserve">{text}</t></is></c>"#)
        };
        let row = |row: &Vec<String>| format!("<row>{}</row>", String::from_iter(row.iter().map(cell)));
        let rows = String::from_iter([&self.names].into_iter().chain(&self.rows).map(row));
        let space = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
        let link = |kind: &str, to: &str| {
            format!(r#"<Relationships><Relationship Id="a" Type="{space}/{kind}" Target="{to}"/></Relationships>"#)
        };
        let book = format!(r#"<workbook xmlns:r="{space}"><sheets><sheet name="S" r:id="a"/></sheets></workbook>"#);
        let parts = [
            ("_rels/.rels", link("officeDocument", "xl/workbook.xml")),
            ("xl/workbook.xml", book),
            ("xl/_rels/workbook.xml.rels", link("worksheet", "worksheets/sheet1.xml")),
            ("xl/worksheets/sheet1.xml", format!("<worksheet><sheetData>{rows}</sheetData></worksheet>")),
        ];
        archive(parts.into_iter().map(|(name, text)| (name.into(), text.into())))
    }
}

fn archive(members: impl Iterator<Item = (String, Vec<u8>)>) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    let stored = zip::write::SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
    for (name, bytes) in members {
        zip.start_file(name, stored).unwrap();
        zip.write_all(&bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}
